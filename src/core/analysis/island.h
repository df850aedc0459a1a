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

    PendulumPoint trail[ISLAND_MAX_CROSSINGS];
    int count;
    int next_look; /* the count at which the trail is next examined */
    Matrix growth; /* the Jacobian of the whole trail */
    int clusters;  /* that the trail falls into */
    int period;    /* the next to try, or 0 while the trail grows */

    int open_guesses; /* tried, once the longest trail has surrounded nothing */
    bool found;
    Orbit centre; /* its first point is in the start's island */
} IslandHunt;

void island_hunt_init(IslandHunt *hunt, const Chart *chart, PendulumPoint start, int period);
/* Returns whether there is more to do. */
bool island_hunt_work(IslandHunt *hunt);
