/* Heun's method: estimate the next state, step with the mean of the accelerations here and there,
 * then scale the velocities to restore the energy. */
#include "core/methods/fixed-step.h"

#include <math.h>

static PendulumState accelerate(const PendulumState *state, PendulumPair acceleration, double dt)
{
    return (PendulumState){
        state->theta1 + (state->omega1 + acceleration.upper * dt / 2) * dt,
        state->theta2 + (state->omega2 + acceleration.lower * dt / 2) * dt,
        state->omega1 + acceleration.upper * dt,
        state->omega2 + acceleration.lower * dt,
    };
}

static PendulumState step(const Scaled *system, const PendulumState *state, double dt)
{
    Pose pose = pose_of(state);
    PendulumPair here = pose_accelerations(&system->model, &pose);
    PendulumState estimate = accelerate(state, here, dt);

    pose = pose_of(&estimate);
    PendulumPair there = pose_accelerations(&system->model, &pose);
    PendulumPair mean = {(here.upper + there.upper) / 2, (here.lower + there.lower) / 2};
    return accelerate(state, mean, dt);
}

static void restore_energy(const Scaled *system, PendulumState *state)
{
    Pose pose = pose_of(state);
    double kinetic = pose_kinetic_energy(&system->model, &pose);
    double wanted = system->energy - pose_potential_energy(&system->model, &pose);

    /* At a turning point the bobs may stand too high for any velocity to mend it. */
    if (kinetic > 0 && wanted > 0) {
        double factor = sqrt(wanted / kinetic);
        state->omega1 *= factor;
        state->omega2 *= factor;
    }
}

static void advance(MotionRun *run)
{
    fixed_step_advance(run, &(FixedStepRule){.step = step, .correct = restore_energy});
}

const Method METHOD_HEUN = {
    .name = "heun",
    .step_factor = 0.04,
    .patience = 5e4,
    .begin = fixed_step_begin,
    .advance = advance,
};
