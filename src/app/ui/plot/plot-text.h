/* A plot's coordinates in words, with as many digits as its viewport needs. */
#pragma once

#include "plot/scene.h"

/* Such as "θ1 = 0.25    L1 = 1.5". */
char *dp_plot_format_point(const Viewport *view, const char *x_label, const char *y_label,
                           PendulumPoint point);
/* For a screen reader. */
char *dp_plot_describe(const Viewport *view, const char *x_label, const char *y_label);
