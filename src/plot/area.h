/* Where on a canvas a viewport is drawn. Lengths are logical pixels, with y downwards. */
#pragma once

#include "plot/viewport.h"

#include <cairo.h>

/* What an axis measures. */
typedef enum {
    PLOT_UNIT_NONE,
    PLOT_UNIT_ANGLE, /* the data are in radians */
    PLOT_UNIT_ANGULAR_SPEED,
    PLOT_UNIT_MOMENTUM,
    PLOT_UNIT_TIME,
    PLOT_UNIT_RATE,
    PLOT_UNIT_ENERGY,
    PLOT_UNIT_LENGTH,
} PlotUnit;

/* All zero is the screen's usual style. */
typedef struct {
    gboolean degrees, si; /* how the axes are labelled */
    gboolean in_print;    /* tighter, and in full ink */
    double mark_scale;    /* shrinks the dots and marks of a small panel; 0 stands for 1 */
    double dot_radius;    /* 0 for what suits the number of points */
} PlotStyle;

typedef struct {
    double width, height;
    double scale; /* device pixels to a logical one */
    PlotStyle style;
} PlotCanvas;

typedef struct {
    double x, y;
} PlotPosition;

/* The rectangle inside the axes. Its edges lie between device pixels. */
typedef struct {
    Viewport viewport;
    double x, y, width, height;
    double scale;
    PlotStyle style;
} PlotArea;

gboolean plot_canvas_equal(const PlotCanvas *a, const PlotCanvas *b);

PlotPosition plot_area_project(const PlotArea *area, PendulumPoint point);
PendulumPoint plot_area_unproject(const PlotArea *area, PlotPosition position);
/* Whether the position is inside, or no more than `slack` outside. */
gboolean plot_area_contains(const PlotArea *area, PlotPosition position, double slack);
PlotPosition plot_area_clamp(const PlotArea *area, PlotPosition position, double slack);
/* Continues the path by the part of a line that is in view, since Cairo's 24-bit coordinates cannot
 * hold a magnified curve. */
void plot_area_add_segment(const PlotArea *area, cairo_t *cr, PlotPosition from, PlotPosition to);
double plot_area_mark_scale(const PlotArea *area);
/* Of a dot whose radius would be `natural` on the screen. */
double plot_area_dot_radius(const PlotArea *area, double natural);
/* Covers the area with an image of its size in device pixels. */
void plot_area_paint(const PlotArea *area, cairo_t *cr, cairo_surface_t *image);
