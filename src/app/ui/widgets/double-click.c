#include "app/ui/widgets/double-click.h"

#include <math.h>

gboolean dp_double_click_press(DpDoubleClick *self, GtkEventController *gesture, double x, double y)
{
    int longest = 0;
    int farthest = 0;
    g_object_get(gtk_widget_get_settings(gtk_event_controller_get_widget(gesture)),
                 "gtk-double-click-time", &longest, "gtk-double-click-distance", &farthest, NULL);
    guint32 time = gtk_event_controller_get_current_event_time(gesture);
    gboolean is_second = self->awaits_second && time - self->time <= (guint32)longest &&
                         hypot(x - self->x, y - self->y) <= farthest;
    *self = (DpDoubleClick){.x = x, .y = y, .time = time, .is_second = is_second};
    return is_second;
}

gboolean dp_double_click_release(DpDoubleClick *self, gboolean dragged)
{
    self->awaits_second = !self->is_second && !dragged;
    return self->is_second && !dragged;
}
