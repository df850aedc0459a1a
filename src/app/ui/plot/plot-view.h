/* A plot to explore by pointer and keyboard. Its owner keeps the data and the zoom: it draws
 * through the canvas's signals, and answers these, which the gestures turn into.
 *
 *   "zoom" (const Viewport *, gboolean new_step)   later moves of one gesture are not new steps
 *   "zoom-back" (), "zoom-reset" ()
 *   "hovered" (const PendulumPoint *)    under the pointer or the crosshair; NULL if neither
 *   "preview" (const PendulumPoint *)    a start under the held button; NULL ends the preview
 *   "seed" (const PendulumPoint *)       it may lie outside the viewport
 *   "pointed" (const PendulumPoint *)    TRUE takes a click or Enter for another use
 *   "remove-latest" ()
 *
 * Any other click makes the canvas pick a layer. */
#pragma once

#include "app/ui/plot/plot-canvas.h"

#define DP_TYPE_PLOT_VIEW (dp_plot_view_get_type())
G_DECLARE_FINAL_TYPE(DpPlotView, dp_plot_view, DP, PLOT_VIEW, GtkWidget)

DpPlotCanvas *dp_plot_view_get_canvas(DpPlotView *self);
/* Zooming stays within `whole`. Call this once the canvas can make its scene. */
void dp_plot_view_set_viewport(DpPlotView *self, const Viewport *viewport, const Viewport *whole);
/* Advice above the plot, or NULL. */
void dp_plot_view_set_placeholder(DpPlotView *self, const char *text);
