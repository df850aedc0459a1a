/* Finds the centre of the island that a point lies in, from the point's own trajectory. */
#pragma once

#include "core/analysis/chart.h"
#include "core/analysis/orbit.h"

enum {
    ISLAND_MAX_CROSSINGS = 1024
};

typedef struct {
    const Chart *chart;
    int required_period; /* 0 for any */

    PendulumPoint crossings[ISLAND_MAX_CROSSINGS];
    int count;
    int next_look; /* the count at which the crossings are next examined */
    Matrix growth; /* the Jacobian of the crossings so far */
    int clusters;  /* that the crossings fall into */
    int period;    /* the next to try, or 0 while the crossings grow */

    int open_guesses; /* tried, once the longest curve has surrounded nothing */
    bool found;
    Orbit centre; /* its first point is in the start's island */
} IslandSearch;

void island_search_init(IslandSearch *search, const Chart *chart, PendulumPoint start, int period);
/* Returns whether there is more to do. */
bool island_search_work(IslandSearch *search);
