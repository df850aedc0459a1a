/* Turns the points of a raster into round, anti-aliased dots. */
#pragma once

#include "crew.h"
#include "raster.h"
#include "theme.h"

typedef struct {
    guint first_rank, last_rank; /* the points to draw */
    const Color *colors;         /* one for each of these ranks */
    double radius;               /* device pixels */
} StampStyle;

/* Draws over an ARGB32 image of the raster's size. */
void stamp_dots(cairo_surface_t *image, const Raster *raster, const StampStyle *style,
                const Crew *crew);
