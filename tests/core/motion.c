#include "motion.h"

#include <math.h>

const PendulumIntegrator TAYLOR = {.method = PENDULUM_TAYLOR};

PendulumData *motion_from_state(PendulumModel model, PendulumIntegrator integrator,
                                PendulumState state)
{
    PendulumError error;
    PendulumData *data = pendulum_data_new(&model, &integrator, &state, &error);
    if (!data)
        g_error("%s", error.message);
    return data;
}

PendulumData *motion_from_point(PendulumModel model, PendulumIntegrator integrator, double energy,
                                PendulumPoint point)
{
    PendulumError error;
    PendulumData *data = pendulum_data_new_on_section(&model, &integrator, energy, point, &error);
    if (!data)
        g_error("%s", error.message);
    return data;
}

PendulumPoint motion_random_point(GRand *dice, const PendulumModel *model, double energy)
{
    PendulumRegion region = pendulum_region(model, energy);
    double angle = g_rand_double_range(dice, -1, 1) * pendulum_region_max_angle(&region);
    double share = g_rand_double_range(dice, -1, 1);
    return (PendulumPoint){angle, share * pendulum_region_max_momentum(&region, angle)};
}

PendulumRun motion_run(PendulumData *data, PendulumCrossing *crossings, size_t count)
{
    PendulumRun run = pendulum_run_default(data);
    run.crossings = crossings;
    run.capacity = count;
    return run;
}

void motion_cross(PendulumData *data, PendulumCrossing *crossings, size_t count)
{
    PendulumRun run = motion_run(data, crossings, count);
    pendulum_advance(&run, 1);
    g_assert_cmpint(run.outcome, ==, PENDULUM_FOUND_ALL);
    g_assert_cmpuint(run.found, ==, count);
}

PendulumState motion_reach(PendulumData *data, double time)
{
    PendulumRun run = pendulum_run_default(data);
    run.until = time;
    run.patience = INFINITY;
    pendulum_advance(&run, 1);
    g_assert_cmpint(run.outcome, ==, PENDULUM_REACHED_TIME);
    g_assert_cmpfloat(pendulum_data_now(data)->time, ==, time);
    return pendulum_data_now(data)->state;
}

double motion_distance(PendulumState a, PendulumState b)
{
    g_assert_true(isfinite(a.theta1 + a.theta2 + a.omega1 + a.omega2));
    double angles = fmax(fabs(pendulum_wrap_angle(a.theta1 - b.theta1)),
                         fabs(pendulum_wrap_angle(a.theta2 - b.theta2)));
    return fmax(angles, fmax(fabs(a.omega1 - b.omega1), fabs(a.omega2 - b.omega2)));
}
