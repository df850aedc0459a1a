#include "tasks/fill/coverage.h"

#include "base/failure.h"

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

MapPart map_part_whole(const Model *model, double energy)
{
    PendulumRegion region = model_region(model, energy);
    PendulumPoint high = {pendulum_region_max_angle(&region),
                          pendulum_region_max_momentum(&region, 0)};
    return (MapPart){*model, energy, {-high.angle, -high.momentum}, high, TRUE};
}

MapPart map_part_of_view(const Model *model, double energy, const Viewport *view, gboolean mirror)
{
    return (MapPart){
        *model, energy, {view->x_min, view->y_min}, {view->x_max, view->y_max}, mirror};
}

/* The region is widest and highest on the axes, so the part's point nearest to them decides. */
static gboolean meets_region(const MapPart *part)
{
    PendulumRegion region = model_region(&part->model, part->energy);
    return !map_part_is_empty(part) &&
           fabs(CLAMP(0, part->low.momentum, part->high.momentum)) <
               pendulum_region_max_momentum(&region, CLAMP(0, part->low.angle, part->high.angle));
}

gboolean map_part_check(const MapPart *part, const char *what, GError **error)
{
    PendulumError reason;
    if (!model_check_conservative(&part->model, &reason) ||
        !model_check_energy(&part->model, part->energy, &reason))
        return fail_with_reason(error, &reason);
    if (part->energy == 0)
        return fail(
            error, FAILURE_BAD_INPUT,
            "energy 0 has no map, since the pendulum is at rest: the energy must be above 0");

    MapPart trimmed = map_part_trim(part);
    PendulumPoint half = map_part_whole(&part->model, part->energy).high;
    if (!meets_region(&trimmed))
        return fail(error, FAILURE_BAD_INPUT,
                    "%s lies outside the allowed region, which at energy %g is within %g,%g,%g,%g",
                    what, part->energy, -half.angle, half.angle, -half.momentum, half.momentum);
    return !map_part_is_too_deep(part) ||
           fail(error, FAILURE_BAD_INPUT,
                "%s is magnified %.2g times, but beyond %.0e rounding errors blur the curves", what,
                map_part_zoom(part), MAP_MOST_ZOOM);
}

MapPart map_part_trim(const MapPart *part)
{
    MapPart whole = map_part_whole(&part->model, part->energy), trimmed = *part;
    trimmed.low.angle = fmax(part->low.angle, whole.low.angle);
    trimmed.low.momentum = fmax(part->low.momentum, whole.low.momentum);
    trimmed.high.angle = fmin(part->high.angle, whole.high.angle);
    trimmed.high.momentum = fmin(part->high.momentum, whole.high.momentum);
    return trimmed;
}

gboolean map_part_equal(const MapPart *a, const MapPart *b)
{
    return model_equal(&a->model, &b->model) && a->energy == b->energy &&
           a->low.angle == b->low.angle && a->low.momentum == b->low.momentum &&
           a->high.angle == b->high.angle && a->high.momentum == b->high.momentum &&
           a->mirror == b->mirror;
}

double map_part_zoom(const MapPart *part)
{
    PendulumPoint half = map_part_whole(&part->model, part->energy).high;
    return 2 * fmax(half.angle / (part->high.angle - part->low.angle),
                    half.momentum / (part->high.momentum - part->low.momentum));
}

/* With room for a view that was typed as the deepest. */
gboolean map_part_is_too_deep(const MapPart *part)
{
    return map_part_zoom(part) > 1.05 * MAP_MOST_ZOOM;
}

gboolean map_part_is_empty(const MapPart *part)
{
    return !(part->low.angle < part->high.angle && part->low.momentum < part->high.momentum);
}

static gboolean holds(const MapPart *part, double angle, double momentum)
{
    return angle >= part->low.angle && angle <= part->high.angle &&
           momentum >= part->low.momentum && momentum <= part->high.momentum;
}

gboolean map_part_shows(const MapPart *part, PendulumPoint point)
{
    return holds(part, point.angle, point.momentum) ||
           (part->mirror && holds(part, -point.angle, point.momentum));
}

PendulumPoint map_part_point(const MapPart *part, double across, double up)
{
    return (PendulumPoint){part->low.angle + across * (part->high.angle - part->low.angle),
                           part->low.momentum + up * (part->high.momentum - part->low.momentum)};
}

static PendulumPoint middle_of(const Coverage *coverage, GridCell cell)
{
    return map_part_point(&coverage->part, (cell.column + 0.5) / coverage->size,
                          (cell.row + 0.5) / coverage->size);
}

static gboolean locate(const Coverage *coverage, double angle, double momentum, GridCell *cell)
{
    const MapPart *part = &coverage->part;
    if (!holds(part, angle, momentum))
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

static inline gboolean is_covered(const Coverage *coverage, int column, int row)
{
    int size = coverage->size;
    if (coverage->wraps)
        column += column < 0 ? size : column >= size ? -size : 0;
    return column < 0 || column >= size || row < 0 || row >= size ||
           coverage->covered[index_of(coverage, (GridCell){column, row})];
}

/* Searches ever larger squares around the cell. */
static double clearance_of(const Coverage *coverage, GridCell cell, double most)
{
    double nearest = most * most;
    for (int far = 0; far * far < nearest; far++) {
        for (int near = -far; near <= far; near++) {
            int squared = far * far + near * near;
            if (squared < nearest && (is_covered(coverage, cell.column - far, cell.row + near) ||
                                      is_covered(coverage, cell.column + far, cell.row + near) ||
                                      is_covered(coverage, cell.column + near, cell.row - far) ||
                                      is_covered(coverage, cell.column + near, cell.row + far)))
                nearest = squared;
        }
    }
    return nearest < most * most ? sqrt(nearest) : most;
}

double coverage_clearance(const Coverage *coverage, PendulumPoint point, double most)
{
    GridCell cell;
    gboolean visible =
        locate(coverage, point.angle, point.momentum, &cell) ||
        (coverage->part.mirror && locate(coverage, -point.angle, point.momentum, &cell));
    return visible ? clearance_of(coverage, cell, most) : 0;
}

/* Walks away from the covered cells for as long as that gains clearance. */
static Hole climb(const Coverage *coverage, GridCell cell)
{
    static const GridCell DIRECTIONS[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    double most = 1.5 * coverage->radius, radius = clearance_of(coverage, cell, most);
    int stride = (int)ceil(coverage->radius / 8);
    for (guint direction = 0, failures = 0; failures < G_N_ELEMENTS(DIRECTIONS);) {
        GridCell next = {cell.column + stride * DIRECTIONS[direction].column,
                         cell.row + stride * DIRECTIONS[direction].row};
        double clearance = clearance_of(coverage, next, most);
        if (clearance > radius) {
            cell = next;
            radius = clearance;
            failures = 0;
        } else {
            direction = (direction + 1) % G_N_ELEMENTS(DIRECTIONS);
            failures++;
        }
    }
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
        int spacing = MAX((int)(coverage->radius / 2), 1);
        guint across = coverage->size / spacing, places = across * across;
        while (coverage->tried < places) {
            guint place = ++coverage->tried * SCATTER % places;
            GridCell cell = {(int)(place / across) * spacing, (int)(place % across) * spacing};
            if ((!within || is_within(coverage, cell, within)) &&
                clearance_of(coverage, cell, coverage->radius) >= coverage->radius) {
                *hole = climb(coverage, cell);
                return TRUE;
            }
        }
        if (coverage->radius <= least)
            return FALSE;
        coverage->radius = fmax(coverage->radius * NARROWING, least);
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
