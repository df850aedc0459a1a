#include "sample.h"

#include <math.h>

const PendulumIntegrator TAYLOR = {.method = PENDULUM_TAYLOR};

Motion *sample_from_state(Model model, PendulumIntegrator integrator, PendulumState state)
{
    PendulumError error;
    Motion *motion = motion_new(&model, &integrator, &state, &error);
    if (!motion)
        g_error("%s", error.message);
    return motion;
}

Motion *sample_from_point(Model model, PendulumIntegrator integrator, double energy,
                          PendulumPoint point)
{
    PendulumError error;
    Motion *motion = motion_new_on_section(&model, &integrator, energy, point, &error);
    if (!motion)
        g_error("%s", error.message);
    return motion;
}

Model sample_random_arms(GRand *dice)
{
    Model model = model_default();
    for (int i = 0; i < MODEL_BASIC_PARAMETER_COUNT; i++)
        model_set(&model, i, pow(10, g_rand_double_range(dice, -0.5, 0.5)));
    model.center1 = model.length1 * g_rand_double_range(dice, -0.09, 1.2);
    model.center2 = model.length2 * g_rand_double_range(dice, 0.05, 1.2);
    model.inertia1 = model.mass1 * pow(model.length1 * g_rand_double_range(dice, 0.1, 0.6), 2);
    model.inertia2 = model.mass2 * pow(model.length2 * g_rand_double_range(dice, 0, 0.6), 2);
    return model;
}

PendulumPoint sample_random_point(GRand *dice, const Model *model, double energy)
{
    PendulumRegion region = model_region(model, energy);
    double angle = g_rand_double_range(dice, -1, 1) * pendulum_region_max_angle(&region);
    double share = g_rand_double_range(dice, -1, 1);
    return (PendulumPoint){angle, share * pendulum_region_max_momentum(&region, angle)};
}

MotionRun sample_run(Motion *motion, PendulumCrossing *crossings, size_t count)
{
    MotionRun run = motion_run_default(motion);
    run.crossings = crossings;
    run.capacity = count;
    return run;
}

void sample_cross(Motion *motion, PendulumCrossing *crossings, size_t count)
{
    MotionRun run = sample_run(motion, crossings, count);
    motion_advance(&run, 1);
    g_assert_cmpint(run.outcome, ==, PENDULUM_FOUND_ALL);
    g_assert_cmpuint(run.found, ==, count);
}

PendulumState sample_reach(Motion *motion, double time)
{
    MotionRun run = motion_run_default(motion);
    run.until = time;
    run.patience = INFINITY;
    motion_advance(&run, 1);
    g_assert_cmpint(run.outcome, ==, PENDULUM_REACHED_TIME);
    g_assert_cmpfloat(motion_now(motion)->time, ==, time);
    return motion_now(motion)->state;
}

double sample_distance(PendulumState a, PendulumState b)
{
    g_assert_true(isfinite(a.theta1 + a.theta2 + a.omega1 + a.omega2));
    double angles = fmax(fabs(pendulum_wrap_angle(a.theta1 - b.theta1)),
                         fabs(pendulum_wrap_angle(a.theta2 - b.theta2)));
    return fmax(angles, fmax(fabs(a.omega1 - b.omega1), fabs(a.omega2 - b.omega2)));
}
