/* The colours of a plot that are not data. */
#pragma once

#include "base/color.h"

#include <cairo.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(cairo_t, cairo_destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cairo_surface_t, cairo_surface_destroy)

typedef struct {
    Color paper;
    Color forbidden; /* the ground outside the allowed region */
    Color outline;   /* of the region */
    Color frame;     /* and ticks */
    Color ink;       /* text and marks */
    /* The backdrop's sea, undecided curves and regular ones: beneath other points, and alone. */
    Color backdrop[3], backdrop_alone[3];
    gboolean dark, mono;
} PlotTheme;

typedef enum {
    PLOT_SOLID,
    PLOT_DASHED,
    PLOT_DOTTED,
    PLOT_DASH_DOTTED,
} PlotDash;

const PlotTheme *plot_theme(gboolean dark);
const PlotTheme *plot_theme_mono(gboolean dark);
/* The colour itself, unless it would be lost on the paper, as imported white is. In monochrome the
 * sea and the undecided are greys, and all else is ink. */
Color plot_legible_color(const PlotTheme *theme, Color color);
void plot_set_color(cairo_t *cr, Color color, double alpha);
void plot_set_dash(cairo_t *cr, PlotDash dash);
void plot_add_diamond(cairo_t *cr, double x, double y, double radius);
