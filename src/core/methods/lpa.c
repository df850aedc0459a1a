/* The last point approximation: ω += a·dT, then θ += ω·dT with the new ω. */
#include "core/methods/fixed-step.h"

#include <stddef.h>

static PendulumState step(const Scaled *system, const PendulumState *state, double dt)
{
    Pose pose = pose_of(state);
    PendulumPair acceleration = pose_accelerations(&system->model, &pose);
    double omega1 = state->omega1 + acceleration.upper * dt;
    double omega2 = state->omega2 + acceleration.lower * dt;
    return (PendulumState){state->theta1 + omega1 * dt, state->theta2 + omega2 * dt, omega1,
                           omega2};
}

static void advance(MotionRun *run)
{
    fixed_step_advance(run, &(FixedStepRule){.step = step, .correct = NULL});
}

const Method METHOD_LPA = {
    .name = "lpa",
    .step_factor = 2e-6,
    .patience = 1e3, /* a billion steps */
    .begin = fixed_step_begin,
    .advance = advance,
};
