/* The ring that marks the pendulum's present place in a plot. */
#pragma once

#include "app/ui/plot/plot-canvas.h"

/* For the canvas's "overlay". */
void dp_plot_ring_snapshot(GtkSnapshot *snapshot, const PlotArea *area, PendulumPoint point);
