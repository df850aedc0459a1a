/* The picture inside a DpPlotView. It is drawn off the main thread; until it is ready, the one
 * before stands in, moved to the new viewport.
 *
 * Signals:
 *   Scene *"make-scene" ()                     the canvas sets its viewport, title and style
 *   "overlay" (GtkSnapshot *, const PlotArea *)  for marks that change too often to be in a scene
 *   "picked" (Series *)                        the answer to dp_plot_canvas_pick(); may be NULL
 */
#pragma once

#include "plot/scene.h"

#include <gtk/gtk.h>

#define DP_TYPE_PLOT_CANVAS (dp_plot_canvas_get_type())
G_DECLARE_FINAL_TYPE(DpPlotCanvas, dp_plot_canvas, DP, PLOT_CANVAS, GtkWidget)

/* The scene has changed. Any number of calls cost one drawing, and none while it is hidden. */
void dp_plot_canvas_invalidate(DpPlotCanvas *self);
/* The same for what the user has just done. The next frames wait a little for their pictures. */
void dp_plot_canvas_invalidate_now(DpPlotCanvas *self);
/* Before a change that is about to be followed by a better one: no picture is begun until the
 * release, or for a moment. A release invalidates the scene, held or not. */
void dp_plot_canvas_hold(DpPlotCanvas *self);
void dp_plot_canvas_release(DpPlotCanvas *self);
/* The next scene is of something else, so no picture made so far may stand in for it. */
void dp_plot_canvas_reset(DpPlotCanvas *self);
void dp_plot_canvas_set_viewport(DpPlotCanvas *self, const Viewport *viewport);
/* From now on its axes name their units while the setting "si-units" is on. */
void dp_plot_canvas_follow_units(DpPlotCanvas *self, GSettings *settings);
PlotArea dp_plot_canvas_get_area(DpPlotCanvas *self);
Scene *dp_plot_canvas_make_scene(DpPlotCanvas *self);
/* That of the latest picture, or NULL. */
const Scene *dp_plot_canvas_get_drawn_scene(DpPlotCanvas *self);
/* Looks for the nearest layer, off the main thread. */
void dp_plot_canvas_pick(DpPlotCanvas *self, PlotPosition position);

const PlotTheme *dp_plot_get_theme(void);
