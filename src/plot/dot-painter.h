/* Turns the points of a raster into round, anti-aliased dots. */
#pragma once

#include "plot/raster.h"
#include "plot/theme.h"

typedef struct {
    guint first_rank, last_rank; /* the points to draw */
    const Color *colors;         /* one for each of these ranks */
    double radius;               /* device pixels */
} DotStyle;

/* Covers the area that the raster was made for. Each style is painted over the ones before. */
void dot_painter_draw(cairo_t *cr, const PlotArea *area, const Raster *raster,
                      const DotStyle *styles, guint style_count, guint threads);
