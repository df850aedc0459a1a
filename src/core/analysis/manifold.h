/* The stable and unstable manifolds of an unstable orbit, as curves on the map. They are computed
 * in slices, as orbit.h describes. */
#pragma once

#include "core/analysis/orbit.h"

#include <stddef.h>

/* The time grows with the square of the period. */
#define MANIFOLD_MAX_PERIOD 64

typedef enum {
    MANIFOLD_UNSTABLE, /* leaves the orbit */
    MANIFOLD_STABLE,   /* leads to it */
} ManifoldKind;

/* A polyline that starts at a point of the orbit. A point whose angle is NaN lifts the pen: where
 * the return map breaks, and at ±π. */
typedef struct {
    ManifoldKind kind;
    const PendulumPoint *points;
    size_t count;
} ManifoldCurve;

typedef struct Manifolds Manifolds;

/* Rejects a stable orbit. `length` is of all the curves of one kind together, with the allowed
 * region's width and height as 1; 0 for the default, 24 or less. */
Manifolds *manifolds_new(const Model *model, const Orbit *orbit, double length,
                         PendulumError *error);
void manifolds_free(Manifolds *manifolds);
bool manifolds_work(Manifolds *manifolds);
/* From 0 to 1. */
double manifolds_progress(const Manifolds *manifolds);

/* The share of their length that the curves have reached. It stays below 1 if the orbit is too
 * weakly unstable, or the curves break too often. */
double manifolds_completeness(const Manifolds *manifolds);

/* Four for each point of the orbit, from the outset. */
size_t manifolds_curve_count(const Manifolds *manifolds);
/* A curve only grows at its end, but its points may move in memory in the next `work` call. */
ManifoldCurve manifolds_curve(const Manifolds *manifolds, size_t index);
