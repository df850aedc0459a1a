#include "mechanism-view.h"

GtkWidget *dp_mechanism_view_new(DpSession *session)
{
    return gtk_drawing_area_new();
}
