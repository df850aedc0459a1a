/* What the methods and the kernels see of a motion, and what they all do with a step. */
#pragma once

#include "core/methods/motion.h"
#include "core/model/mechanics.h"

/* The methods work in units of m1, l1 and a time near that of the motion, so that nothing
 * overflows. That time is a power of two, which makes converting it exact. */
typedef struct {
    Mechanics model;
    double energy;
    double time_unit;     /* in the caller's units */
    double momentum_unit; /* in the caller's units */
} Scaled;

Scaled motion_scale_units(const Model *model, double energy);

typedef struct Method Method;

/* A kind of pendulum may keep more after this: see MotionKind.size. */
struct Motion {
    const MotionKind *kind;
    Model model;
    PendulumIntegrator integrator;
    PendulumState start;
    double energy;
    Scaled scaled;
    PendulumCheckpoint now;
    const Method *method; /* of a planar motion */
};

struct Method {
    const char *name;
    /* dT is this over √(E / m1 l1²) + √(g / l1); 0 if the method chooses its own steps. */
    double step_factor;
    /* dT times model_fastest_rate(): the most that is sound, and what replaces a default above it.
     */
    double longest_phase, short_phase;
    /* In radians of the slowest swing. */
    double patience;
    /* Sets a checkpoint's step variables from a state in scaled units. */
    void (*begin)(const PendulumState *state, double *variables);
    /* Advances one run to its end. NULL for the method that the vector kernel runs. */
    void (*advance)(MotionRun *run);
};

extern const Method METHOD_TAYLOR, METHOD_LPA, METHOD_HEUN;
/* What taylor becomes with friction, and with friction so strong that its steps would be tiny. */
extern const Method METHOD_DAMPED, METHOD_STIFF;

/* With friction, a motion that has less energy than this has come to rest; in scaled units. */
double scaled_rest_energy(const Scaled *scaled);

/* Of a pose in scaled units. */
static inline double pose_energy_error(const Motion *motion, const Pose *pose)
{
    const Scaled *scaled = &motion->scaled;
    if (scaled->energy == 0)
        return 0;
    return (pose_energy(&scaled->model, pose) + pose->heat - scaled->energy) / scaled->energy;
}

enum {
    STEP_MAX_ROOTS = 12
};

/* A step that has been taken. Its times are in scaled units. */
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

/* Hands out the crossings and the samples.
 * Returns true if the run ends inside the step, which the method must then keep as its current
 * one: the next run takes the same step again and carries on within it. */
bool run_visit_step(MotionRun *run, const Step *step);

/* Ends the run if friction has stopped the motion at this pose and time, and returns whether. The
 * method must then keep the pose as the start of its current step. */
bool run_end_at_rest(MotionRun *run, const Pose *pose, double time);

/* Leaves the trajectory at the end of a whole step, after `taken` steps. */
void run_pause(MotionRun *run, const Pose *pose, double time, double duration, uint64_t taken);
