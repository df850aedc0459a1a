/* The return map, which takes a point of the section to its next crossing, and its Jacobian. */
#pragma once

#include "core/analysis/chart.h"

#include <stddef.h>

/* A point that takes more steps than this to return is taken not to. */
#define RETURN_MAX_STEPS 50000

typedef struct {
    bool returned; /* or else the rest is unset */
    PendulumPoint image;
    double duration;
    Matrix jacobian;
} Passage;

/* Works on the points side by side. Returns whether they all returned. */
bool return_map(const Chart *chart, const PendulumPoint *points, size_t count, Passage *passages);

/* The displacement of a crossing's state that moves its point by this offset. */
PendulumState return_map_lift(const Chart *chart, const PendulumState *crossing, Offset offset);
/* The other way: slides a displacement along the flow onto the section. */
Offset return_map_project(const Chart *chart, const PendulumState *crossing, PendulumState vector);
