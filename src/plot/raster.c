#include "raster.h"

#include <math.h>

enum {
    SUBPIXELS = 1 << RASTER_SUBPIXEL_BITS,
    BLOCK = 256 /* points that are located before any is stored */
};

/* A mirrored view that is centred on x = 0 is symmetric. Only its left half is stored, which halves
 * both the work and the memory that it roams over. */
static gboolean is_folded(const Raster *raster)
{
    return raster->mirror && raster->viewport.x_min == -raster->viewport.x_max;
}

static int stored_width(const Raster *raster)
{
    return is_folded(raster) ? (raster->width + 1) / 2 : raster->width;
}

static size_t stored_cells(const Raster *raster)
{
    return (size_t)stored_width(raster) * (size_t)raster->height;
}

static Raster describe(const PlotArea *area, gboolean mirror)
{
    return (Raster){area->viewport, (int)lround(area->width * area->scale),
                    (int)lround(area->height * area->scale), mirror};
}

Raster *raster_new(const PlotArea *area, gboolean mirror)
{
    Raster *raster = g_new(Raster, 1);
    *raster = describe(area, mirror);
    /* Spare cells take the points that are out of sight, so that storing needs no branch. */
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

/* Finds the cell and the place of each point, with x multiplied by `sign`, and returns how many
 * are in sight. Written without branches, for the compiler to vectorise. */
VECTORIZED static int locate(const Raster *raster, const double *restrict x,
                             const double *restrict y, int count, double sign,
                             gint32 *restrict cells, gint32 *restrict places)
{
    Viewport view = raster->viewport;
    int stride = stored_width(raster), nowhere = (int)stored_cells(raster), in_sight = 0;
    double x_scale = raster->width * SUBPIXELS / (view.x_max - view.x_min);
    double y_scale = raster->height * SUBPIXELS / (view.y_max - view.y_min);
    /* Folding reflects what lies past the middle. */
    double across = raster->width * SUBPIXELS;
    double fold = is_folded(raster) ? across - 0.5 : INFINITY;
    int columns = stride * SUBPIXELS, rows = raster->height * SUBPIXELS;
    double down = rows;

    for (int i = 0; i < count; i++) {
        double u = (sign * x[i] - view.x_min) * x_scale + 1;
        double v = (view.y_max - y[i]) * y_scale + 1;
        u = fold + 2 - u < u ? fold + 2 - u : u;
        u = u > 0 ? u : 0;
        v = v > 0 ? v : 0;
        int column = (int)(u < across + 1 ? u : across + 1) - 1;
        int row = (int)(v < down + 1 ? v : down + 1) - 1;
        int inside = (column >= 0) & (column < columns) & (row >= 0) & (row < rows);
        int cell = (row >> RASTER_SUBPIXEL_BITS) * stride + (column >> RASTER_SUBPIXEL_BITS);
        cells[i] = inside ? cell : nowhere + i;
        places[i] = (row & (SUBPIXELS - 1)) * SUBPIXELS + (column & (SUBPIXELS - 1));
        in_sight += inside;
    }
    return in_sight;
}

static void add_block(Raster *raster, const double *x, const double *y, int count, double sign,
                      guint rank)
{
    gint32 cells[BLOCK], places[BLOCK];
    size_t in_sight = (size_t)locate(raster, x, y, count, sign, cells, places);
    if (in_sight == 0)
        return;
    raster->points += is_folded(raster) ? 2 * in_sight : in_sight;
    RasterCell *stored = raster->cells;
    for (int i = 0; i < count; i++)
        stored[cells[i]] = MAX(stored[cells[i]], rank << RASTER_PLACE_BITS | (guint)places[i]);
}

void raster_add(Raster *raster, const double *x, const double *y, size_t count, guint rank)
{
    for (size_t first = 0; first < count; first += BLOCK) {
        int size = (int)MIN(count - first, BLOCK);
        add_block(raster, x + first, y + first, size, 1, rank);
        if (raster->mirror && !is_folded(raster))
            add_block(raster, x + first, y + first, size, -1, rank);
    }
}

void raster_merge(Raster *raster, const Raster *other)
{
    size_t count = stored_cells(raster);
    for (size_t i = 0; i < count; i++)
        raster->cells[i] = MAX(raster->cells[i], other->cells[i]);
    raster->points += other->points;
}

const RasterCell *raster_row(const Raster *raster, int row, RasterCell *scratch)
{
    int stride = stored_width(raster);
    const RasterCell *stored = raster->cells + (ptrdiff_t)row * stride;
    if (!is_folded(raster))
        return stored;
    for (int i = 0, last = raster->width - 1; i < stride; i++) {
        scratch[last - i] = stored[i] ? stored[i] ^ (SUBPIXELS - 1) : 0;
        scratch[i] = stored[i];
    }
    return scratch;
}
