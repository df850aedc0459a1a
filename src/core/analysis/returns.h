/* The crossings of one start, and the periods at which they return to one cluster.
 *
 * The region's edge adds and drops crossings, so returns are matched by their times as well. */
#pragma once

#include "core/analysis/island.h"
#include "core/methods/motion.h"

enum {
    MAX_CANDIDATES = 6,
    /* Orbits up to this period cost next to nothing to try. */
    SHORT_PERIOD = 32,
};

typedef struct {
    const Chart *chart;
    PendulumCrossing *crossings; /* the start, and then those that the owner appends */
    int crossing_count;
    int base; /* the crossing whose returns are examined */

    /* The base and its returns, at the period last collected. */
    PendulumPoint *points;
    int count;
    double duration;  /* of one return, on average */
    double *bearings; /* room to work in */
} Returns;

/* A period that may be that of a chain of islands. */
typedef struct {
    int period;
    double crowding; /* the crossings in its cluster's disc, over its own returns */
    bool swings;
} Candidate;

typedef struct {
    Candidate items[MAX_CANDIDATES];
    int count;
} Candidates;

/* With room for `capacity` crossings. Clear it also if it fails. */
bool returns_init(Returns *returns, const Chart *chart, PendulumPoint start, size_t capacity);
void returns_clear(Returns *returns);

static inline PendulumPoint returns_crossing(const Returns *returns, int index)
{
    return (PendulumPoint){returns->crossings[index].angle, returns->crossings[index].momentum};
}

bool returns_meet_edge(const Returns *returns);
/* Takes one clear of the edge, near which a crossing may be missing from the next return. */
void returns_choose_base(Returns *returns);
/* Lists the returns after each period, and gives the radius of their cluster. A duration of 0 is
 * that of the first return. It stops once the radius is beyond `limit`. */
double returns_collect(Returns *returns, int period, double duration, double limit);
/* The periods whose returns stay together, least crowded first. With a centre, they are those of
 * chains round it. A required period that is not 0 limits them to its divisors. */
Candidates returns_find_candidates(Returns *returns, const Island *centre, int required_period);
