/* The return map, tabulated where orbits go, so that they can be followed into a small view.
 *
 * A cell of the map that orbits visit often gets a patch for one crossing, and is quartered if that
 * is not accurate enough. Cells in and around the view also get patches for all the crossings up to
 * the next return. The integrator does the rest.
 *
 * Places are those of a Chart, measured from the middle of the map. The numbers depend on the calls
 * that were made, and not on the processor. One thread uses a table at a time. */
#pragma once

#include "core/analysis/chart.h"
#include "core/methods/tangent.h"

enum {
    TABLE_MOST_ORBITS = 32, /* in one round */
    TABLE_MOST_HITS = 32,   /* of one orbit in one round */
};

typedef struct {
    Offset low, high;
} Box;

static inline bool box_holds(const Box *box, Offset at)
{
    return at.x >= box->low.x && at.x <= box->high.x && at.y >= box->low.y && at.y <= box->high.y;
}

typedef struct {
    Offset at;
    uint64_t crossing; /* 0 is the start */
} TableHit;

/* The length of an orbit's tangent at some of its crossings, and at every hit if that is known. */
typedef struct {
    double time;
    double square; /* of the length, with the log_growth that the orbit had then */
    double log_growth;
    int hits; /* of the round so far, if this is one; or else 0 */
} TableSample;

/* Set the first group, clear the rest, and end with table_orbit_suspend(). */
typedef struct {
    Offset at;
    Offset tangent;   /* zero to carry none */
    double tolerance; /* of one crossing; it may be raised on the way */
    Box watched;      /* crossings in here are hits */
    bool mirror;      /* and so are those whose images are */

    bool lost; /* it does not cross any more */
    uint64_t crossings;
    double time;       /* roughly */
    double log_growth; /* the displacement is the tangent times e to this power */
    /* Of the latest round. */
    double work; /* in crossings by table */
    TableHit hits[TABLE_MOST_HITS];
    int hit_count;
    TableSample samples[2 * TABLE_MOST_HITS];
    int sample_count;

    /* Private: its errors, and the integrator while that has it. */
    double drift, square_errors;
    uint64_t returns;
    TangentRun run;
    PendulumCrossing found[TABLE_MOST_HITS / 2];
    double run_tolerance, run_growth, run_time, run_drift;
    uint64_t run_waited; /* steps without a crossing */
} TableOrbit;

typedef struct ReturnTable ReturnTable;

/* No orbit may ask for less than `tolerance`. NULL if memory runs out; it never takes over 32 MB.
 */
ReturnTable *return_table_new(const Chart *chart, const Box *view, double tolerance);
void return_table_free(ReturnTable *table);

/* One round, which takes each orbit some way. That is about a millisecond's work. */
void return_table_advance(ReturnTable *table, TableOrbit *const *orbits, int count);
/* All that it has done, building included, in crossings by table. */
double return_table_work(const ReturnTable *table);
/* The work of one integrated crossing, on average so far. */
double return_table_crossing_work(const ReturnTable *table);

/* Those of the integrator add up, and those of the patches, which change sign, walk at random. */
double table_orbit_error(const TableOrbit *orbit);
/* Frees what the integrator holds. The orbit can carry on from its last whole round. */
void table_orbit_suspend(TableOrbit *orbit);
