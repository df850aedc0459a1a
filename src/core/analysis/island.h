/* The island round a point of an orbit: whether other points go round it, and what it goes round.
 */
#pragma once

#include "core/analysis/chart.h"
#include "core/analysis/orbit.h"

/* So near to a centre, as a share of the region, a curve is rounding noise. */
#define ISLAND_NOISE 1e-10
/* The disc round a cluster of points holds at most this many times as many from other islands,
 * since long ones lie side by side. */
#define ISLAND_MAX_CROWDING 12

/* Round the orbit's first point. It borrows the chart and the orbit. */
typedef struct {
    const Chart *chart;
    Orbit *orbit;
    Matrix monodromy; /* in the chart's units */
    Matrix rounding;  /* takes the ellipses that the monodromy preserves to circles */
} Island;

Island island_of(const Chart *chart, Orbit *orbit);
/* Of `count` points, each `stride` after the one before. */
PendulumPoint island_centroid(const PendulumPoint *points, int count, int stride);

/* Whether the point is on the far side of the cylinder, where no curve round the island goes. */
bool island_is_opposite(const Island *island, PendulumPoint point);
/* Whether the points keep to this island of the chain. */
bool island_confines(const Island *island, const PendulumPoint *points, int count, int stride);

/* The rest take a stable orbit, and a point with its returns after each period. */

/* From the centre, rad, for each return but the last. */
void island_find_bearings(const Island *island, const PendulumPoint *returns, int count,
                          double *bearings);
/* `bearings` is room to work in. */
bool island_is_surrounded(const Island *island, const PendulumPoint *returns, int count,
                          double *bearings);
/* How far the returns are from turning about the orbit as its Jacobian says, however slowly.
 * Infinite if their ellipse would reach towards the next island of the chain. */
double island_nonlinearity(const Island *island, const PendulumPoint *returns, int count);

/* Fills in the orbit's ancestors. */
void island_find_ancestors(const Chart *chart, Orbit *orbit);
