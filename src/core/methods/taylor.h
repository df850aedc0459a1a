/* The Taylor method's single-trajectory side: what a kernel is given, and what it hands back when
 * a step needs a closer look. The expansion itself is in kernel/. */
#pragma once

#include "core/methods/method.h"
#include "core/methods/rods.h"
#include "core/methods/tangent.h"

/* A checkpoint's step variables. With friction they are a Pose, which leaves room for the heat. */
typedef struct {
    double rod[RODS][AXES];
    double velocity[RODS][AXES];
} TaylorState;

typedef struct {
    Step step;
    int order;
    /* In powers of the fraction of the step. */
    double rod[TAYLOR_MAX_ORDER + 1][RODS][AXES];
    int heat_terms; /* 0 without friction */
    double heat[TAYLOR_MAX_ORDER + 1];
} TaylorStep;

/* What kernel/friction.h needs besides the TaylorConstants, in scaled units. */
typedef struct {
    ModelConstants model;
    double friction[RODS]; /* at the pivot and in the joint */
    double mobility[RODS]; /* B / Δ and A / Δ */
    double radian_energy;  /* at which the amplitude is 1 rad */
    double rest_energy;
} FrictionConstants;

FrictionConstants friction_constants(const Scaled *scaled);

static inline TaylorConstants taylor_motion_constants(const Motion *motion)
{
    return taylor_constants(&motion->scaled.model, motion->scaled.energy,
                            motion->integrator.tolerance);
}

/* The rod whose passage defines the section. */
static inline int taylor_section_rod(const Motion *motion)
{
    return motion->model.section == PENDULUM_SECTION_THETA1 ? UPPER : LOWER;
}

Pose taylor_pose(const TaylorState *state);
TaylorState taylor_state_at(const TaylorStep *series, double fraction);

/* Finds the step's roots and visits it, as run_visit_step(). `end_sine` is the sine of the
 * section's rod at the start of the next step. */
bool taylor_visit_step(MotionRun *run, TaylorStep *step, double end_sine);

/* Tangents take part in choosing the step, since they can swing faster than the motion does. Held
 * at 2 to this power times its amplitude, they shorten the step only then. */
enum {
    TANGENT_LOG_SIZE = -4
};

/* Fills in the results from the tangents where the trajectory stands, in the scale of the seeds. */
void tangent_run_report(TangentRun *run, const TaylorState *tangents);
