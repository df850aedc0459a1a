#pragma once

#include "core/methods/motion.h"
#include "core/model/mechanics.h"

/* The methods work in units of m1, l1 and a time near that of the motion, so that nothing
 * overflows. That time is a power of two, which makes converting it exact. */
typedef struct {
    Model model;
    double energy;
    double time_unit;     /* in the caller's units */
    double momentum_unit; /* in the caller's units */
} Scaled;

Scaled motion_scale_units(const Model *model, double energy);

struct Motion {
    Model model;
    PendulumIntegrator integrator;
    PendulumState start;
    double energy;
    Scaled scaled;
    PendulumCheckpoint now;
};

typedef struct {
    const char *name;
    /* dT is this over √(E / m1 l1²) + √(g / l1); 0 if the method chooses its own steps. */
    double step_factor;
    /* In radians of the slowest swing. */
    double patience;
    /* Sets a checkpoint's step variables from a state in scaled units. */
    void (*begin)(const PendulumState *state, double *variables);
    /* Advances one run to its end. NULL for the method that the vector kernel runs. */
    void (*advance)(MotionRun *run);
} Method;

extern const Method METHOD_TAYLOR, METHOD_LPA, METHOD_HEUN;

const Method *motion_method(const Motion *data);

/* Of a pose in scaled units. */
static inline double motion_energy_error(const Motion *data, const Pose *pose)
{
    const Scaled *scaled = &data->scaled;
    if (scaled->energy == 0)
        return 0;
    return (pose_energy(&scaled->model, pose) - scaled->energy) / scaled->energy;
}
