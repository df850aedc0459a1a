/* The loop that the fixed-step methods share. They work in angles, in scaled units. */
#pragma once

#include "core/methods/motion-private.h"

typedef struct {
    /* The state one dT later. Its angles need not be wrapped. */
    PendulumState (*step)(const Scaled *system, const PendulumState *state, double dt);
    /* Applied to every state, also one interpolated inside a step. May be NULL. */
    void (*correct)(const Scaled *system, PendulumState *state);
} FixedStepRule;

void fixed_step_begin(const PendulumState *state, double *variables);
void fixed_step_advance(MotionRun *run, const FixedStepRule *rule);
