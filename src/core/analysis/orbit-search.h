/* Finds the periodic orbit that someone means by pointing at the map. */
#pragma once

#include "core/analysis/orbit.h"

typedef struct { // NOLINT(clang-analyzer-optin.performance.Padding): the optional ones come last
    double energy;
    PendulumPoint near;
    int period; /* 0 to work it out; the orbit found may have a divisor of it */
    /* How far from `near` an orbit may be, unless `near` lies in its island. As a share of the
     * allowed region's width and height; 0 for the default, 0.02. */
    double reach;
    bool unstable; /* passes over stable orbits, and so over islands */
} OrbitQuery;

bool orbit_query_check(const Model *model, const OrbitQuery *query, PendulumError *error);

typedef struct OrbitSearch OrbitSearch;

OrbitSearch *orbit_search_new(const Model *model, const OrbitQuery *query, PendulumError *error);
void orbit_search_free(OrbitSearch *search);
bool orbit_search_work(OrbitSearch *search);
/* From 0 to 1. */
double orbit_search_progress(const OrbitSearch *search);
/* The best so far, with points[0] the nearest to the query. NULL if there is none. */
const Orbit *orbit_search_result(const OrbitSearch *search);
/* Whether the result may be only a parent: the point seems to lie in a smaller island inside the
 * result's, whose period is too long or whose centre was not found. */
bool orbit_search_found_parent(const OrbitSearch *search);
