/* One curve of a manifold, refined between places whose points someone else computes.
 *
 * A place is the logarithm of the distance from the orbit at which the point would lie if the
 * return map were linear. */
#pragma once

#include "core/analysis/chart.h"

#include <stddef.h>

enum {
    CURVE_MAX_NODES = 256
};

typedef struct {
    double place;
    PendulumPoint point; /* its angle is NaN if the map gives none */
    enum {
        LINK_OPEN, /* the stretch from the node before needs a closer look */
        LINK_SMOOTH,
        LINK_BROKEN,
    } link;
} CurveNode;

typedef struct {
    const Chart *chart;
    double tolerance, max_length;
    double resolution; /* places closer than this are the same to the arithmetic */

    /* The first node is the polyline's end, and the others lie ahead of it. */
    CurveNode nodes[CURVE_MAX_NODES];
    size_t node_count;

    PendulumPoint *points;
    size_t count, capacity;
    double length;
    size_t evaluations;
    bool finished;
} CurveRefiner;

/* The first four members of `refiner` must be set, and the others zero. */
void curve_refiner_begin(CurveRefiner *refiner, PendulumPoint origin, CurveNode first);
/* The places that it needs next, in ascending order. Returns how many, at most `limit`. */
size_t curve_refiner_request(const CurveRefiner *refiner, double *places, size_t limit);
/* Takes the point of a place that was requested. */
void curve_refiner_supply(CurveRefiner *refiner, double place, PendulumPoint point);
/* Adds what is resolved to the polyline, once all requests are answered. */
void curve_refiner_commit(CurveRefiner *refiner);
double curve_refiner_progress(const CurveRefiner *refiner);
