/* The main pane of a window. An enlarged graph covers its "child", which goes on working unseen.
 * If the child is an AdwViewStack, a change of page uncovers it. */
#pragma once

#include <gtk/gtk.h>

#define DP_TYPE_GRAPH_PANE (dp_graph_pane_get_type())
G_DECLARE_FINAL_TYPE(DpGraphPane, dp_graph_pane, DP, GRAPH_PANE, GtkWidget)

/* The pane nearest to the widget in its window's tree, or NULL. */
DpGraphPane *dp_graph_pane_find(GtkWidget *widget);
/* Shows `graph` until the user closes it or `origin` is hidden. The focus then returns there. */
void dp_graph_pane_open(DpGraphPane *self, GtkWidget *graph, const char *title, GtkWidget *origin);
void dp_graph_pane_close(DpGraphPane *self);
