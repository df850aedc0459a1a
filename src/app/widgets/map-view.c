#include "map-view.h"

GtkWidget *dp_map_view_new(DpSession *session)
{
    return gtk_drawing_area_new();
}
