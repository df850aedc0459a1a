/* Shows a Graph. It zooms by the map's gestures, reads out the point at the pointer or the
 * crosshair, and has a button that enlarges it into the window's DpGraphPane.
 *
 * Properties:
 *   "title"                  the accessible name, and the heading when enlarged
 *   "subject"                what its Export button hands to the action "figure.export"
 * Signals, for an owner that wants them:
 *   "chosen" (double x)      a click, Enter, or Left and Right beside the graph's cursor
 *   "picked" (const GraphReading *)   a click or Enter, with the data point that was being read */
#pragma once

#include "plot/graph.h"

#include <gtk/gtk.h>

#define DP_TYPE_GRAPH_VIEW (dp_graph_view_get_type())
G_DECLARE_FINAL_TYPE(DpGraphView, dp_graph_view, DP, GRAPH_VIEW, GtkWidget)

/* Takes the graph, which may be NULL. The zoom stays, unless the axes are other ones. */
void dp_graph_view_set_graph(DpGraphView *self, Graph *graph);
void dp_graph_view_reset_zoom(DpGraphView *self);
/* From now on its axes name their units while the setting "si-units" is on. */
void dp_graph_view_follow_units(DpGraphView *self, GSettings *settings);
/* A vertical line that can move with every frame, since the graph is not drawn again; NaN for none.
 */
void dp_graph_view_set_marker(DpGraphView *self, double x);

/* Empty for a graph that cannot be exported. */
const char *dp_graph_view_get_subject(DpGraphView *self);
/* Whether it is the large copy of another. */
gboolean dp_graph_view_is_enlarged(DpGraphView *self);
/* In the data's values, and that of its large copy if there is one. Unzoomed, it sets nothing. */
void dp_graph_view_get_zoom(DpGraphView *self, Viewport *zoom);
