/* A plot's coordinates in words, with as many digits as its viewport needs. */
#pragma once

#include "plot/graph.h"

/* Such as "θ1 = 0.25    L1 = 1.5". */
char *dp_plot_format_point(const Viewport *view, const char *x_label, const char *y_label,
                           PendulumPoint point);
char *dp_plot_format_reading(const Graph *graph, const Viewport *view, const GraphReading *reading);
/* For a screen reader. */
char *dp_plot_describe(const Viewport *view, const char *x_label, const char *y_label);
