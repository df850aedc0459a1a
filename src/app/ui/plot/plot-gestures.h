/* How every plot is explored by pointer and keyboard: rubber band, wheel, pinch, pan, the drag
 * that goes back, and a crosshair. The plot keeps its data and its zoom. */
#pragma once

#include "plot/area.h"

#include <gtk/gtk.h>

/* Each is called with the owner. */
typedef struct {
    PlotArea (*get_area)(gpointer owner);
    Viewport (*get_whole)(gpointer owner); /* zooming stays within it */
    /* Later moves of one gesture are not new steps. */
    void (*zoom)(gpointer owner, const Viewport *viewport, gboolean new_step);
    void (*zoom_back)(gpointer owner);
    void (*zoom_reset)(gpointer owner);
    void (*click)(gpointer owner, PlotPosition position);
    void (*enter)(gpointer owner, PlotPosition position);
    void (*changed)(gpointer owner); /* the cursor or the hint */

    /* The right button. All are NULL on a plot where nothing can be started. */
    void (*preview)(gpointer owner, const PendulumPoint *point); /* NULL ends the preview */
    void (*seed)(gpointer owner, const PendulumPoint *point);
    void (*remove_latest)(gpointer owner);
} DpPlotHandlers;

#define DP_TYPE_PLOT_GESTURES (dp_plot_gestures_get_type())
G_DECLARE_FINAL_TYPE(DpPlotGestures, dp_plot_gestures, DP, PLOT_GESTURES, GObject)

/* The owner must drop the result before it or the canvas goes. */
DpPlotGestures *dp_plot_gestures_new(GtkWidget *canvas, const DpPlotHandlers *handlers,
                                     gpointer owner);

/* Where the pointer or the crosshair is. FALSE if neither is inside the axes. */
gboolean dp_plot_gestures_get_cursor(DpPlotGestures *self, PlotPosition *position);
void dp_plot_gestures_place_crosshair(DpPlotGestures *self, PlotPosition position);
/* What letting go of the button would do, or NULL. */
const char *dp_plot_gestures_get_hint(DpPlotGestures *self);
void dp_plot_gestures_cancel(DpPlotGestures *self);
/* Draws the band, the arrow or the crosshair. */
void dp_plot_gestures_snapshot(DpPlotGestures *self, GtkSnapshot *snapshot, const PlotArea *area);
