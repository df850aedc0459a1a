/* The Taylor method's single-trajectory side: what a kernel is given, and what it hands back when
 * a step needs a closer look. The expansion itself is in kernel/. */
#pragma once

#include "run.h"

#define TAYLOR_DEFAULT_TOLERANCE 1e-17
#define TAYLOR_MIN_TOLERANCE 1e-18
#define TAYLOR_MAX_TOLERANCE 1e-4
/* From this tolerance up, a short series is quicker. */
#define TAYLOR_DRAFT_TOLERANCE 1e-9

enum {
    TAYLOR_MAX_ORDER = 28,
    RODS = 2,
    AXES = 2,
};

/* A rod is the unit vector (sin θ, cos θ). */
enum {
    UPPER,
    LOWER
};
enum {
    RIGHT,
    DOWN = AXES - 1
};

/* A checkpoint's step variables. */
typedef struct {
    double rod[RODS][AXES];
    double velocity[RODS][AXES];
} TaylorState;

/* The equations' constants, which kernel/series.h explains, and the step control's. */
typedef struct {
    double pull[RODS];
    double gravity;
    double amplitude; /* rad, at most 1 */
    double tolerance;
} TaylorConstants;

typedef struct {
    Step step;
    int order;
    /* In powers of the fraction of the step. */
    double rod[TAYLOR_MAX_ORDER + 1][RODS][AXES];
} TaylorStep;

TaylorConstants taylor_constants(const PendulumData *data);
/* The rod whose passage defines the section. */
static inline int taylor_section_rod(const PendulumData *data)
{
    return data->model.section == PENDULUM_SECTION_THETA1 ? UPPER : LOWER;
}

Pose taylor_pose(const TaylorState *state);

/* Finds the step's roots and visits it, as run_visit_step(). `end_sine` is the sine of the
 * section's rod at the start of the next step. */
bool taylor_visit_step(PendulumRun *run, TaylorStep *step, double end_sine);
