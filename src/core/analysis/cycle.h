/* A periodic orbit, or a guess at one, as a ring of states, each followed for a time to reach the
 * next. That fills the vector lanes even for a short orbit, and keeps a very unstable one accurate.
 * The section plays no part until the ring has closed, so a crossing on the region's edge is no
 * harder than any other. */
#pragma once

#include "core/analysis/energy-surface.h"
#include "core/analysis/orbit.h"
#include "core/methods/motion.h"

enum {
    CYCLE_MAX_NODES = 64
};

typedef struct {
    EnergySurface surface;
    int count;
    PendulumState nodes[CYCLE_MAX_NODES];
    double durations[CYCLE_MAX_NODES]; /* from each node to the next */

    /* Once it has closed. */
    Matrix monodromy; /* in the flow frame of the first node */
    double trace;     /* as in an Orbit */
    int turns1, turns2;
} Cycle;

/* What varies along a family of cycles, and the coordinate λ that measures it. */
typedef struct {
    int parameter; /* an index into MODEL_PARAMETERS, or ORBIT_ENERGY */
    double unit;   /* λ = value / unit; or 0 for λ = ln(value) */
    double middle; /* a value towards which it is safe to vary */
} CycleFamily;

/* A small change of a whole cycle. */
typedef struct {
    Offset moves[CYCLE_MAX_NODES];
    double delays[CYCLE_MAX_NODES]; /* of the durations */
    double lambda;
} CycleChange;

/* Lays the nodes along the motion from a point. Its end need not meet its start. */
bool cycle_init(Cycle *cycle, const Chart *chart, PendulumPoint start, double duration,
                int crossings);
double cycle_duration(const Cycle *cycle);
Motion *cycle_start_motion(const Cycle *cycle, int node);
FlowOffset cycle_offset_from_node(const Cycle *cycle, int node, const PendulumState *state);
/* Spaces the nodes of a closed cycle evenly in time again. The first stays. */
bool cycle_respace(Cycle *cycle);

/* The crossings of a closed cycle. `phase` picks the first, as a share of the duration from the
 * first node, and becomes its own. NULL if there are none, or too many. */
Orbit *cycle_to_orbit(const Cycle *cycle, double *phase);

double cycle_value(const Cycle *cycle, const CycleFamily *family);
bool cycle_set_value(Cycle *cycle, const CycleFamily *family, double value);
/* Adds to λ. */
bool cycle_shift(Cycle *cycle, const CycleFamily *family, double by);
bool cycle_apply(Cycle *cycle, const CycleFamily *family, const CycleChange *change, double times);
/* Between two neighbours with the same nodes. */
CycleChange cycle_difference(const Cycle *from, const Cycle *to, const CycleFamily *family);
/* The inner product that measures steps along a family. */
double cycle_change_dot(const CycleChange *a, const CycleChange *b, int count);
