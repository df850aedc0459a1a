/* Finds the centre of the innermost island that a point lies in, from the point's own crossings. */
#pragma once

#include "core/analysis/chart.h"
#include "core/analysis/orbit.h"

typedef struct IslandSearch IslandSearch;

/* Borrows the chart. A period that is not 0 limits the centres to its divisors. */
IslandSearch *island_search_new(const Chart *chart, PendulumPoint start, int period);
void island_search_free(IslandSearch *search);
bool island_search_work(IslandSearch *search);
/* From 0 to 1. */
double island_search_progress(const IslandSearch *search);

/* The stable orbit of the longest period that the crossings go round, or NULL. */
const Orbit *island_search_centre(const IslandSearch *search);
/* Whether the start may lie in a smaller island inside the centre's, which was not resolved. */
bool island_search_is_unresolved(const IslandSearch *search);
/* Every orbit that it came upon, centre or not. NULL past the last. */
const Orbit *island_search_orbit(const IslandSearch *search, int index);
