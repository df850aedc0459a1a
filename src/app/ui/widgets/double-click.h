/* Counts clicks, because GtkGestureClick misses a double click that soon follows a press elsewhere.
 */
#pragma once

#include <gtk/gtk.h>

/* Starts as zeros. */
typedef struct {
    double x, y;
    guint32 time; /* of the latest press, in ms */
    gboolean is_second, awaits_second;
} DpDoubleClick;

/* Returns whether this press could complete a double click. */
gboolean dp_double_click_press(DpDoubleClick *self, GtkEventController *gesture, double x,
                               double y);
/* Returns whether it has. A press that became a drag is no click. */
gboolean dp_double_click_release(DpDoubleClick *self, gboolean dragged);
