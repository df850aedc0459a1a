/* One trajectory, and the calls that move it.
 *
 * Its numbers depend on its model, integrator and start alone: not on the processor, on the motions
 * beside it, or on where its runs end. Different motions may be used from different threads. */
#pragma once

#include "core/model/model.h"

#include <pendulum/data.h>

typedef struct Motion Motion;

/* A stretch of one trajectory. It ends at whichever limit comes first. */
typedef struct {
    Motion *data;
    PendulumCrossing *crossings; /* room for `capacity`, or NULL to count them only */
    size_t capacity;
    double until;    /* time since the start */
    uint64_t steps;  /* counts down */
    double patience; /* the longest wait for a crossing, time */

    size_t found;
    PendulumOutcome outcome;
} MotionRun;

/* These three return NULL when they refuse their input or memory runs out. */
Motion *motion_new(const Model *model, const PendulumIntegrator *integrator,
                   const PendulumState *start, PendulumError *error);
Motion *motion_new_on_section(const Model *model, const PendulumIntegrator *integrator,
                              double energy, PendulumPoint start, PendulumError *error);
Motion *motion_copy(const Motion *data);
void motion_free(Motion *data);

const Model *motion_model(const Motion *data);
/* With the defaults filled in, and 0 for the setting that the method does not use. */
const PendulumIntegrator *motion_integrator(const Motion *data);
const PendulumState *motion_start(const Motion *data);
/* E0. */
double motion_energy(const Motion *data);
/* Whether the start lies on the section; if so, `point` receives its place on the map. */
bool motion_start_point(const Motion *data, PendulumPoint *point);
/* The wait after which a motion is taken never to cross, time; 0 at rest. */
double motion_patience(const Motion *data);

const PendulumCheckpoint *motion_now(const Motion *data);
/* `checkpoint` must come from a trajectory with the same model, integrator and start. */
void motion_restore(Motion *data, const PendulumCheckpoint *checkpoint);
void motion_rewind(Motion *data);

/* A run that keeps no crossings and has no limit but the trajectory's patience. */
MotionRun motion_run_default(Motion *data);

/* Advances every run to its end, refilling a vector lane whenever one falls free. */
void motion_advance(MotionRun *runs, size_t count);
