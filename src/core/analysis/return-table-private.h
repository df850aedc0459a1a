#pragma once

#include "core/analysis/patch.h"
#include "core/analysis/return-table.h"

enum {
    MOST_PATCHES = 1 << 14,
    MOST_CELLS = 1 << 18,
    MOST_JUMP_LEVELS = 8,
    PLACE_BITS = 10, /* levels below the roots */
};

#define LOOSEST_PATCH 2e-5

typedef struct {
    int children; /* the first of four, or 0 */
    int visits;
    int patch;
    float error; /* infinite without a patch */
} Cell;

typedef struct {
    Patch patch;
    double duration;
    uint64_t crossings;
} Entry;

/* A square grid of quadtrees over a box. */
typedef struct {
    Box box;
    Offset scale; /* roots to a unit */
    int roots;    /* across */
    int first;    /* cell */
    int depth;    /* at most */
} Forest;

/* A cell, and a point in it. */
typedef struct {
    const Forest *forest;
    Cell *cell;
    int depth;
    Offset at;    /* from −1 to 1 */
    Offset scale; /* of that, to a unit of the chart */
} Place;

struct ReturnTable {
    Chart chart;
    double tolerance;
    double turn; /* 2π in x */
    Forest steps;
    int tries[PLACE_BITS], misses[PLACE_BITS], skips; /* of its patches, by depth */
    Forest jumps[MOST_JUMP_LEVELS];                   /* over ever larger boxes around the view */
    int jump_levels;
    double work;
    double integrator_work, integrated; /* part of that work, and the crossings that it gave */

    Offset samples[PATCH_SAMPLES];
    int cell_count, entry_count;
    Cell cells[MOST_CELLS];
    Entry entries[MOST_PATCHES];
};

#define INLINE static inline __attribute__((always_inline))

/* Defines NAME_for_vectors(), which runs an INLINE function in the widest vectors that the kernel
 * uses. */
#ifdef __x86_64__
#define DEFINE_FOR_VECTORS(name, parameters, arguments)                   \
    __attribute__((target("avx2"))) static void name##_in_avx2 parameters \
    {                                                                     \
        name arguments;                                                   \
    }                                                                     \
    static void name##_for_vectors parameters                             \
    {                                                                     \
        if (kernel_lanes() > 1)                                           \
            name##_in_avx2 arguments;                                     \
        else                                                              \
            name arguments;                                               \
    }
#else
#define DEFINE_FOR_VECTORS(name, parameters, arguments) \
    static void name##_for_vectors parameters           \
    {                                                   \
        name arguments;                                 \
    }
#endif

/* NULL outside the region. */
Motion *table_start_motion(const ReturnTable *table, Offset at, double tolerance);
/* Adds the work of a run that had so many steps at first, and returns it. */
double table_count_work(ReturnTable *table, const MotionRun *run, uint64_t steps, size_t crossings,
                        bool has_tangent);
/* These count a visit to a cell that could not serve, and build its patch once that has paid. */
void table_visit_step(ReturnTable *table, const Place *place, Offset at, float tolerance,
                      bool recurs);
void table_visit_jump(ReturnTable *table, const Place *place, Offset at);

INLINE Offset place_of(const ReturnTable *table, const PendulumCrossing *crossing)
{
    return (Offset){crossing->angle / table->chart.width, crossing->momentum / table->chart.height};
}

INLINE double wrap(const ReturnTable *table, double x)
{
    return x > table->turn / 2 ? x - table->turn : x < -table->turn / 2 ? x + table->turn : x;
}

/* Finds the largest cell at this point that is accurate enough, or else the smallest. */
INLINE bool locate(ReturnTable *table, const Forest *forest, Offset at, float tolerance,
                   Place *place)
{
    double x = (at.x - forest->box.low.x) * forest->scale.x;
    double y = (at.y - forest->box.low.y) * forest->scale.y;
    if (!(x >= 0 && x < forest->roots && y >= 0 && y < forest->roots))
        return false;

    int column = (int)(x * (1 << PLACE_BITS)), row = (int)(y * (1 << PLACE_BITS));
    int bits = PLACE_BITS;
    Cell *cell =
        &table->cells[forest->first + (column >> bits) * forest->roots + (row >> PLACE_BITS)];
    while (cell->error > tolerance && cell->children) {
        bits--;
        cell = &table->cells[cell->children + (column >> bits & 1) * 2 + (row >> bits & 1)];
    }
    double halves = 2 << (PLACE_BITS - bits);
    *place =
        (Place){forest,
                cell,
                PLACE_BITS - bits,
                {x * halves - (2 * (column >> bits) + 1), y * halves - (2 * (row >> bits) + 1)},
                {forest->scale.x * halves, forest->scale.y * halves}};
    return true;
}

/* Finds a patch for one crossing of an orbit, which `recurs` if it keeps returning to the view. */
INLINE bool find_step(ReturnTable *table, Offset at, float tolerance, bool recurs, Place *place)
{
    if (!locate(table, &table->steps, at, tolerance, place))
        return false;
    if (place->cell->error > tolerance)
        table_visit_step(table, place, at, tolerance, recurs);
    return place->cell->error <= tolerance;
}
