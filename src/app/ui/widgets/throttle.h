/* Refreshes numbers that change faster than anyone can read, or GTK lay them out. */
#pragma once

#include <gtk/gtk.h>

typedef struct {
    GtkWidget *widget;
    void (*refresh)(gpointer widget);
    guint timer;
    gboolean stale;
} DpThrottle;

/* Refreshes at once, unless it has just done so; then a moment later. */
void dp_throttle_request(DpThrottle *throttle);
/* Refreshes a moment later. */
void dp_throttle_postpone(DpThrottle *throttle);
/* For the widget's dispose. Later requests do nothing. */
void dp_throttle_stop(DpThrottle *throttle);
