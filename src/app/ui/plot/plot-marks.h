/* Marks that change too often to be in a scene, for a canvas's "overlay". */
#pragma once

#include "app/ui/plot/plot-canvas.h"

/* At the pendulum's current place. */
void dp_plot_ring_snapshot(GtkSnapshot *snapshot, const PlotArea *area, PendulumPoint point);
/* The last is the latest, and the others fade with age. */
void dp_plot_fading_marks_snapshot(GtkSnapshot *snapshot, const PlotArea *area,
                                   const PendulumPoint *points, size_t count);

/* For gestures under way. */
void dp_plot_crosshair_snapshot(GtkSnapshot *snapshot, const PlotArea *area, PlotPosition at);
void dp_plot_band_snapshot(GtkSnapshot *snapshot, const PlotArea *area, PlotPosition from,
                           PlotPosition to);
void dp_plot_arrow_snapshot(GtkSnapshot *snapshot, PlotPosition from, PlotPosition to, int heads);

/* For reading a graph. The note stands above its place, and stays inside the widget. */
void dp_plot_dot_snapshot(GtkSnapshot *snapshot, PlotPosition at, Color color);
void dp_plot_note_snapshot(GtkSnapshot *snapshot, GtkWidget *widget, PlotPosition at,
                           const char *text);
