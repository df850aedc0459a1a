#include "plot/raster.h"

#include <math.h>

enum {
    BLOCK = 256 /* points that are located before any is stored */
};

static size_t stored_cells(const Raster *raster)
{
    return (size_t)raster->columns * (size_t)raster->height;
}

static Raster describe(const PlotArea *area, gboolean mirror)
{
    int width = (int)lround(area->width * area->scale);
    return (Raster){
        area->viewport,   width,           (int)lround(area->height * area->scale), mirror,
        .columns = width, .reflection = -1};
}

/* Keeps the side of x = 0 that has more of the view, and a column to spare for rounding. */
static void fold(Raster *raster)
{
    const Viewport *view = &raster->viewport;
    double axis = -view->x_min / (view->x_max - view->x_min) * raster->width;
    axis = CLAMP(axis, 0, raster->width);
    raster->reflection = (int)lround(2 * axis * RASTER_SUBPIXELS) - 1;
    raster->side = 2 * axis < raster->width ? 1 : -1;
    if (raster->side > 0) {
        raster->first_column = MAX((int)axis - 1, 0);
        raster->columns -= raster->first_column;
    } else {
        raster->columns = MIN((int)axis + 2, raster->width);
    }
}

Raster *raster_new(const PlotArea *area, gboolean mirror)
{
    Raster *raster = g_new(Raster, 1);
    *raster = describe(area, mirror);
    if (mirror)
        fold(raster);
    /* Spare cells take the points that are outside the view, so that storing needs no branch. */
    raster->cells = g_new0(RasterCell, stored_cells(raster) + BLOCK);
    return raster;
}

void raster_free(Raster *raster)
{
    g_free(raster->cells);
    g_free(raster);
}

gboolean raster_fits(const Raster *raster, const PlotArea *area, gboolean mirror)
{
    Raster wanted = describe(area, mirror);
    return viewport_equal(&raster->viewport, &wanted.viewport) && raster->width == wanted.width &&
           raster->height == wanted.height && raster->mirror == mirror;
}

#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__SANITIZE_THREAD__)
#define VECTORIZED __attribute__((target_clones("avx2", "default")))
#else
#define VECTORIZED
#endif

/* NaN gives 0. */
static inline double clamp(double value, double max)
{
    value = value > 0 ? value : 0;
    return value < max ? value : max;
}

/* Finds each point's cell and its place in it, and returns how many dots they make. Written without
 * branches, for the compiler to vectorise. */
VECTORIZED static int locate(const Raster *raster, const double *restrict x,
                             const double *restrict y, int count, gint32 *restrict indices,
                             gint32 *restrict places)
{
    const Raster own = *raster;
    int across = own.width * RASTER_SUBPIXELS, down = own.height * RASTER_SUBPIXELS;
    double x_scale = across / (own.viewport.x_max - own.viewport.x_min);
    double y_scale = down / (own.viewport.y_max - own.viewport.y_min);
    double plain = !own.mirror, side = own.side;
    int nowhere = (int)stored_cells(raster), dots = 0;

    for (int i = 0; i < count; i++) {
        double u = (plain * x[i] + side * fabs(x[i]) - own.viewport.x_min) * x_scale;
        double v = (own.viewport.y_max - y[i]) * y_scale;
        int column = (int)clamp(u + 1, across + 1) - 1, row = (int)clamp(v + 1, down + 1) - 1;
        int inside = ((guint)column < (guint)across) & ((guint)row < (guint)down);
        int index = (row >> RASTER_SUBPIXEL_BITS) * own.columns + (column >> RASTER_SUBPIXEL_BITS) -
                    own.first_column;
        indices[i] = (index & -inside) | ((nowhere + i) & (inside - 1));
        places[i] =
            (row & (RASTER_SUBPIXELS - 1)) * RASTER_SUBPIXELS + (column & (RASTER_SUBPIXELS - 1));
        dots += inside + (inside & ((guint)(own.reflection - column) < (guint)across));
    }
    return dots;
}

void raster_add(Raster *raster, const double *x, const double *y, size_t count, guint rank)
{
    RasterCell *cells = raster->cells;
    for (size_t first = 0; first < count; first += BLOCK) {
        gint32 indices[BLOCK], places[BLOCK];
        int size = (int)MIN(count - first, BLOCK);
        int dots = locate(raster, x + first, y + first, size, indices, places);
        if (dots == 0)
            continue;
        raster->points += dots;
        for (int i = 0; i < size; i++)
            __builtin_prefetch(&cells[indices[i]], 1);
        for (int i = 0; i < size; i++)
            cells[indices[i]] = MAX(cells[indices[i]], rank << RASTER_PLACE_BITS | places[i]);
    }
}

void raster_merge(Raster *raster, const Raster *other)
{
    g_assert(stored_cells(raster) == stored_cells(other));
    size_t count = stored_cells(raster);
    for (size_t i = 0; i < count; i++)
        raster->cells[i] = MAX(raster->cells[i], other->cells[i]);
    raster->points += other->points;
}

int raster_list_row(const Raster *raster, int row, guint first_rank, guint last_rank,
                    RasterDot *dots)
{
    const RasterCell *cells = raster->cells + (ptrdiff_t)row * raster->columns;
    int count = 0;
    for (int i = 0; i < raster->columns; i++) {
        guint rank = cells[i] >> RASTER_PLACE_BITS;
        if (rank < first_rank || rank > last_rank)
            continue;
        int column = (raster->first_column + i) * RASTER_SUBPIXELS + cells[i] % RASTER_SUBPIXELS;
        int subpixel_row = cells[i] / RASTER_SUBPIXELS % RASTER_SUBPIXELS;
        int image = raster->reflection - column;
        dots[count++] = (RasterDot){column, subpixel_row, rank};
        if (image >= 0 && image < raster->width * RASTER_SUBPIXELS)
            dots[count++] = (RasterDot){image, subpixel_row, rank};
    }
    return count;
}
