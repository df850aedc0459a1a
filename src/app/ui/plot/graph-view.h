/* Shows a Graph. The signal "chosen" carries the x of a click, for an owner that wants it. */
#pragma once

#include "plot/graph.h"

#include <gtk/gtk.h>

#define DP_TYPE_GRAPH_VIEW (dp_graph_view_get_type())
G_DECLARE_FINAL_TYPE(DpGraphView, dp_graph_view, DP, GRAPH_VIEW, GtkWidget)

/* Takes the graph, which may be NULL. */
void dp_graph_view_set_graph(DpGraphView *self, Graph *graph);
