/* Where on a canvas a viewport is drawn. Lengths are logical pixels, with y downwards. */
#pragma once

#include "plot/viewport.h"

#include <cairo.h>

typedef struct {
    double width, height;
    double scale; /* device pixels to a logical one */
} PlotCanvas;

typedef struct {
    double x, y;
} PlotPosition;

/* The rectangle inside the axes. Its edges lie between device pixels. */
typedef struct {
    Viewport viewport;
    double x, y, width, height;
    double scale;
} PlotArea;

gboolean plot_canvas_equal(const PlotCanvas *a, const PlotCanvas *b);

PlotPosition plot_area_project(const PlotArea *area, PendulumPoint point);
PendulumPoint plot_area_unproject(const PlotArea *area, PlotPosition position);
/* Whether the position is inside, or no more than `slack` outside. */
gboolean plot_area_contains(const PlotArea *area, PlotPosition position, double slack);
PlotPosition plot_area_clamp(const PlotArea *area, PlotPosition position, double slack);
/* Covers the area with an image of its size in device pixels. */
void plot_area_paint(const PlotArea *area, cairo_t *cr, cairo_surface_t *image);
