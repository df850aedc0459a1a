#include "tasks/fill/coverage.h"

#include <math.h>

/* Each sweep for holes asks for this share of the radius of the sweep before. */
static const double NARROWING = 0.75;
/* A prime beyond any count of places, so that its multiples visit each once. */
static const guint64 SCATTER = 2654435761;

enum {
    EMPTY,
    OUTSIDE,
    POINT,
};

/* Whole numbers in nearly the ratio 1 : √2. */
enum {
    STRAIGHT = 5,
    DIAGONAL = 7,
};

typedef struct {
    int column, row;
} GridCell;

struct Coverage {
    MapPart part;
    int size;
    PendulumPoint scale; /* cells to a unit */
    gboolean wraps;      /* the left edge, θ = −π, joins the right */

    double radius; /* of the present sweep, cells */
    guint tried;   /* places in this sweep */

    guint8 covered[];
};

static PendulumPoint middle_of(const Coverage *coverage, GridCell cell)
{
    return map_part_point(&coverage->part, (cell.column + 0.5) / coverage->size,
                          (cell.row + 0.5) / coverage->size);
}

static gboolean locate(const Coverage *coverage, double angle, double momentum, GridCell *cell)
{
    const MapPart *part = &coverage->part;
    if (!map_part_holds(part, (PendulumPoint){angle, momentum}))
        return FALSE;
    int column = (int)((angle - part->low.angle) * coverage->scale.angle);
    int row = (int)((momentum - part->low.momentum) * coverage->scale.momentum);
    *cell = (GridCell){MIN(column, coverage->size - 1), MIN(row, coverage->size - 1)};
    return TRUE;
}

static size_t index_of(const Coverage *coverage, GridCell cell)
{
    return (size_t)cell.column * coverage->size + cell.row;
}

Coverage *coverage_new(const MapPart *part, int size)
{
    g_assert(!map_part_is_empty(part));
    Coverage *coverage = g_malloc(sizeof *coverage + (size_t)size * size);
    *coverage = (Coverage){
        .part = *part,
        .size = size,
        .scale = {size / (part->high.angle - part->low.angle),
                  size / (part->high.momentum - part->low.momentum)},
        .wraps = part->low.angle <= -G_PI && part->high.angle >= G_PI,
        .radius = size / 8.0,
    };

    PendulumRegion region = model_region(&part->model, part->energy);
    for (GridCell cell = {0}; cell.column < size; cell.column++) {
        double edge = pendulum_region_max_momentum(&region, middle_of(coverage, cell).angle);
        double first = ceil((-edge - part->low.momentum) * coverage->scale.momentum - 0.5);
        double end = ceil((edge - part->low.momentum) * coverage->scale.momentum - 0.5);
        size_t from = (size_t)CLAMP(first, 0, size), to = (size_t)CLAMP(end, 0, size);
        guint8 *column = &coverage->covered[index_of(coverage, cell)];
        memset(column, OUTSIDE, size);
        memset(column + from, EMPTY, to - from);
    }
    return coverage;
}

Coverage *coverage_copy(const Coverage *coverage)
{
    return g_memdup2(coverage, sizeof *coverage + (size_t)coverage->size * coverage->size);
}

void coverage_free(Coverage *coverage)
{
    g_free(coverage);
}

static gboolean cover(Coverage *coverage, double angle, double momentum)
{
    GridCell cell;
    if (!locate(coverage, angle, momentum, &cell))
        return FALSE;
    gboolean is_new = coverage->covered[index_of(coverage, cell)] != POINT;
    coverage->covered[index_of(coverage, cell)] = POINT;
    return is_new;
}

gboolean coverage_add(Coverage *coverage, PendulumPoint point)
{
    gboolean image_is_new = coverage->part.mirror && cover(coverage, -point.angle, point.momentum);
    return cover(coverage, point.angle, point.momentum) || image_is_new;
}

gboolean coverage_has(const Coverage *coverage, PendulumPoint point)
{
    GridCell cell;
    return locate(coverage, point.angle, point.momentum, &cell) &&
           coverage->covered[index_of(coverage, cell)] == POINT;
}

void coverage_add_around(Coverage *coverage, PendulumPoint point)
{
    GridCell middle;
    for (int side = 1; side >= (coverage->part.mirror ? -1 : 1); side -= 2) {
        if (!locate(coverage, side * point.angle, point.momentum, &middle))
            continue;
        for (int i = 0; i < 9; i++) {
            GridCell cell = {CLAMP(middle.column + i / 3 - 1, 0, coverage->size - 1),
                             CLAMP(middle.row + i % 3 - 1, 0, coverage->size - 1)};
            coverage->covered[index_of(coverage, cell)] = POINT;
        }
    }
}

void coverage_add_series(Coverage *coverage, const Series *series, size_t from, size_t to)
{
    SeriesIter iter = series_iter(series, from, to);
    for (SeriesSpan span; series_iter_next(&iter, &span);) {
        for (size_t i = 0; i < span.count; i++)
            coverage_add(coverage, (PendulumPoint){span.angle[i], span.momentum[i]});
    }
}

static gboolean are_empty(const guint8 *cells)
{
    guint64 eight;
    memcpy(&eight, cells, sizeof eight);
    return eight == EMPTY;
}

/* Rows to the nearest cell of a column that is covered or off the grid; at most `most`. */
static int clearance_in_column(const Coverage *coverage, int column, int row, int most)
{
    int size = coverage->size;
    if (coverage->wraps)
        column += column < 0 ? size : column >= size ? -size : 0;
    if (column < 0 || column >= size || row < 0 || row >= size)
        return 0;
    const guint8 *cell = &coverage->covered[index_of(coverage, (GridCell){column, row})];
    int rows = 0, to_edge = MIN(row + 1, size - row);
    most = MIN(most, to_edge);
    while (rows < most && rows + 8 <= to_edge && are_empty(cell + rows) &&
           are_empty(cell - rows - 7))
        rows += 8;
    while (rows < most && cell[rows] == EMPTY && cell[-rows] == EMPTY)
        rows++;
    return MIN(rows, most);
}

/* Searches ever further columns. It gives up as soon as the result is below `least`. */
static double clearance_of(const Coverage *coverage, GridCell cell, double least, double most)
{
    double nearest = most * most;
    int reach = (int)ceil(most);
    for (int far = 0; far * far < nearest && nearest >= least * least; far++) {
        while ((reach - 1) * (reach - 1) + far * far >= nearest)
            reach--;
        reach = clearance_in_column(coverage, cell.column - far, cell.row, reach);
        reach = clearance_in_column(coverage, cell.column + far, cell.row, reach);
        nearest = MIN(nearest, far * far + reach * reach);
    }
    return nearest < most * most ? sqrt(nearest) : most;
}

double coverage_clearance(const Coverage *coverage, PendulumPoint point, double most)
{
    GridCell cell;
    gboolean visible =
        locate(coverage, point.angle, point.momentum, &cell) ||
        (coverage->part.mirror && locate(coverage, -point.angle, point.momentum, &cell));
    return visible ? clearance_of(coverage, cell, 0, most) : 0;
}

/* Walks away from the covered cells for as long as that gains clearance. */
static Hole climb(const Coverage *coverage, GridCell cell)
{
    static const GridCell DIRECTIONS[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    double most = 1.5 * coverage->radius, radius = clearance_of(coverage, cell, 0, most);
    int stride = (int)ceil(coverage->radius / 8);
    for (guint direction = 0, failures = 0; failures < G_N_ELEMENTS(DIRECTIONS);) {
        GridCell next = {cell.column + stride * DIRECTIONS[direction].column,
                         cell.row + stride * DIRECTIONS[direction].row};
        double clearance = clearance_of(coverage, next, radius, most);
        if (clearance > radius) {
            cell = next;
            radius = clearance;
            failures = 0;
        } else {
            direction = (direction + 1) % G_N_ELEMENTS(DIRECTIONS);
            failures++;
        }
    }
    cell.column = (cell.column + coverage->size) % coverage->size; /* it may have passed θ = ±π */
    return (Hole){middle_of(coverage, cell),
                  {radius / coverage->scale.angle, radius / coverage->scale.momentum}};
}

static gboolean is_within(const Coverage *coverage, GridCell cell, const Coverage *within)
{
    GridCell there = {cell.column * within->size / coverage->size,
                      cell.row * within->size / coverage->size};
    return within->covered[index_of(within, there)] == POINT;
}

gboolean coverage_next_hole(Coverage *coverage, double least, const Coverage *within, Hole *hole)
{
    for (;;) {
        double radius = coverage->radius;
        int spacing = MAX((int)(radius / 2), 1);
        guint across = coverage->size / spacing, places = across * across;
        guint stride = SCATTER % places, place = coverage->tried * SCATTER % places;
        while (coverage->tried < places) {
            coverage->tried++;
            place += place + stride < places ? stride : stride - places;
            GridCell cell = {(int)(place / across) * spacing, (int)(place % across) * spacing};
            if (coverage->covered[index_of(coverage, cell)] == EMPTY &&
                (!within || is_within(coverage, cell, within)) &&
                clearance_of(coverage, cell, radius, radius) >= radius) {
                *hole = climb(coverage, cell);
                return TRUE;
            }
        }
        if (radius <= least)
            return FALSE;
        coverage->radius = fmax(radius * NARROWING, least);
        coverage->tried = 0;
    }
}

struct Distances {
    PendulumPoint low, scale;
    int size;
    guint16 steps[]; /* with a border of one cell */
};

/* Lowers each cell by its neighbours that come before it, in one direction or the other. */
static void sweep(Distances *distances, ptrdiff_t direction)
{
    ptrdiff_t size = distances->size, side = size + 2;
    for (ptrdiff_t i = 1; i <= size; i++) {
        guint16 *cell = distances->steps + (direction > 0 ? i * side + 1 : (side - i) * side - 2);
        for (ptrdiff_t j = 0; j < size; j++, cell += direction) {
            const guint16 *beside = cell - direction * side;
            int straight = MIN(cell[-direction], *beside) + STRAIGHT;
            int diagonal = MIN(beside[-1], beside[1]) + DIAGONAL;
            *cell = MIN(*cell, MIN(straight, diagonal));
        }
    }
}

Distances *distances_new(const Coverage *coverage)
{
    size_t side = coverage->size + 2, bytes = side * side * sizeof(guint16);
    Distances *distances = g_malloc(sizeof *distances + bytes);
    *distances = (Distances){coverage->part.low, coverage->scale, coverage->size};
    memset(distances->steps, 0xff, bytes);
    for (GridCell cell = {0}; cell.column < coverage->size; cell.column++) {
        for (cell.row = 0; cell.row < coverage->size; cell.row++) {
            if (coverage->covered[index_of(coverage, cell)] == POINT)
                distances->steps[(cell.column + 1) * side + cell.row + 1] = 0;
        }
    }
    sweep(distances, 1);
    sweep(distances, -1);
    return distances;
}

double distances_get(const Distances *distances, PendulumPoint point)
{
    int size = distances->size;
    int column = (int)((point.angle - distances->low.angle) * distances->scale.angle);
    int row = (int)((point.momentum - distances->low.momentum) * distances->scale.momentum);
    return distances->steps[(MIN(column, size - 1) + 1) * (size + 2) + MIN(row, size - 1) + 1] /
           (double)(STRAIGHT * size);
}
