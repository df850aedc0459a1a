/* What every method does with a step once it is taken: hand out its crossings and see whether the
 * run ends inside it. Times are in scaled units. */
#pragma once

#include "core/methods/motion-private.h"

enum {
    STEP_MAX_ROOTS = 12
};

typedef struct Step Step;
struct Step {
    double start, duration;
    /* Where the sine of the section's rod rises through zero, as ascending fractions of the step,
     * in (0, 1]. */
    double roots[STEP_MAX_ROOTS];
    int root_count;
    Pose (*pose_at)(const Step *step, double fraction);
};

/* A step that ends before this time and has no root needs no visit. */
double run_deadline(const MotionRun *run);

/* Returns true if the run ends inside the step, which the method must then keep as its present
 * one: the next run takes the same step again and carries on within it. */
bool run_visit_step(MotionRun *run, const Step *step);

/* Leaves the trajectory at the end of a whole step, after `taken` steps. */
void run_pause(MotionRun *run, const Pose *pose, double time, double duration, uint64_t taken);
