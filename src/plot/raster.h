/* Points sorted into device pixels. Each pixel keeps one point, that of the highest rank, with its
 * place inside the pixel. Drawing then costs the same for any number of points, and the result does
 * not depend on the order in which they came. */
#pragma once

#include "plot/area.h"

enum {
    RASTER_SUBPIXEL_BITS = 4,
    RASTER_SUBPIXELS = 1 << RASTER_SUBPIXEL_BITS,
    RASTER_PLACE_BITS = 2 * RASTER_SUBPIXEL_BITS,
    RASTER_MAX_RANK = (1 << (32 - RASTER_PLACE_BITS)) - 1,
};

/* From the top bit down: rank, subpixel row, subpixel column. 0 is empty. */
typedef guint32 RasterCell;

typedef struct {
    Viewport viewport;
    int width, height;
    gboolean mirror;
    size_t points; /* that fell inside, mirror images included */

    /* With the mirror on, one side of x = 0 is stored, and the other is read from it. */
    int side; /* the sign of x there; 0 without the mirror */
    int first_column, columns;
    int reflection;    /* the sum of a subpixel column and its image; −1 without the mirror */
    RasterCell *cells; /* row by row, from the top */
} Raster;

typedef struct {
    int column; /* in subpixels */
    int subpixel_row;
    guint rank;
} RasterDot;

Raster *raster_new(const PlotArea *area, gboolean mirror);
void raster_free(Raster *raster);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Raster, raster_free)

gboolean raster_fits(const Raster *raster, const PlotArea *area, gboolean mirror);
/* Ranks count from 1. */
void raster_add(Raster *raster, const double *x, const double *y, size_t count, guint rank);
/* Adds the points of another raster of the same area. */
void raster_merge(Raster *raster, const Raster *other);
/* Lists the dots of these ranks in one row of pixels, mirror images included, and returns how many
 * there are. `dots` has room for twice the width. */
int raster_list_row(const Raster *raster, int row, guint first_rank, guint last_rank,
                    RasterDot *dots);
