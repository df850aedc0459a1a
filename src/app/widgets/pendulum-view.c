#include "pendulum-view.h"

GtkWidget *dp_pendulum_view_new(DpSession *session)
{
    return gtk_drawing_area_new();
}
