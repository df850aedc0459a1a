/* What the simple and the spherical pendulum share: their rods are unit vectors, which a kernel of
 * one lane advances. */
#pragma once

#include "core/methods/method.h"
#include "core/methods/rods.h"

/* In scaled units. The last axis in use points down. */
typedef struct {
    double rod[MAX_RODS][MAX_AXES];
    double velocity[MAX_RODS][MAX_AXES];
} Rods;

typedef struct {
    double duration;
    int order;
    /* In powers of the fraction of the step. */
    double rod[TAYLOR_MAX_ORDER + 1][MAX_RODS][MAX_AXES];
    Rods end;
} RodStep;

/* The builds of kernel/one-lane.c. */
typedef void RodKernel(const TaylorConstants *constants, const Rods *start, RodStep *step);
RodKernel kernel_simple, kernel_spherical;

typedef struct {
    Motion motion;
    Rods start, step_start, now;
} RodMotion;

/* Sets the start, from rods whose velocities are in the caller's units. */
bool rod_motion_start(RodMotion *self, const Rods *rods, PendulumError *error);
void rod_motion_rewind(Motion *motion);
/* `visit` sees each step that is completed, and may be NULL. */
void rod_motion_advance(MotionRun *run, RodKernel *kernel,
                        void (*visit)(Motion *motion, const RodStep *step));

Rods rod_step_at(const RodStep *step, double fraction);
