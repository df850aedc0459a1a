/* Turns the points of a raster into round, anti-aliased dots. */
#pragma once

#include "plot/raster.h"
#include "plot/theme.h"

typedef struct {
    guint first_rank, last_rank; /* the points to draw */
    const Color *colors;         /* one for each of these ranks */
    double radius;               /* device pixels */
} DotStyle;

/* Draws over an ARGB32 image of the raster's size. */
void dot_painter_draw(cairo_surface_t *image, const Raster *raster, const DotStyle *style,
                      guint threads);
