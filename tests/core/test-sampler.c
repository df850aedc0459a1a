#include "core/methods/sampler.h"
#include "sample.h"

#include <math.h>

static const Model UNIT = {1, 1, 1, 1, 1};

/* With a deadline that has passed, so that every call is as short as it can be. */
static gboolean next_sample(Sampler *sampler)
{
    while (!sampler_next(sampler, 0)) {
        if (!sampler_is_unfinished(sampler))
            return FALSE;
    }
    return TRUE;
}

/* More motions than one group, far enough for several slices, and one of them at rest. */
static void test_times_and_bits(void)
{
    Motion *motions[40];
    for (size_t i = 0; i < G_N_ELEMENTS(motions); i++)
        motions[i] = sample_from_state(UNIT, TAYLOR, (PendulumState){0.07 * (double)i});
    g_autoptr(Motion) direct = motion_copy(motions[39]);

    Sampler sampler = sampler_default(motions, G_N_ELEMENTS(motions), 0, 200, 250);
    const double times[] = {0, 200, 250, 400, 410};
    for (size_t i = 0; i < G_N_ELEMENTS(times); i++) {
        if (i == 3) {
            g_assert_false(next_sample(&sampler));
            g_assert_cmpint(sampler.outcome, ==, PENDULUM_REACHED_TIME);
            sampler.until = 410;
        }
        g_assert_true(next_sample(&sampler));
        for (size_t k = 0; k < G_N_ELEMENTS(motions); k++)
            g_assert_cmpfloat(motion_now(motions[k])->time, ==, times[i]);
    }
    PendulumState expected = sample_reach(direct, 410);
    g_assert_cmpmem(&motion_now(motions[39])->state, sizeof expected, &expected, sizeof expected);
    for (size_t i = 0; i < G_N_ELEMENTS(motions); i++)
        motion_free(motions[i]);
}

static void test_crossings(void)
{
    g_autoptr(Motion) motion = sample_from_state(UNIT, TAYLOR, (PendulumState){1, 0.5});
    PendulumCrossing crossings[3];
    Sampler sampler = sampler_default(&motion, 1, 0, 1, INFINITY);
    sampler.crossings = crossings;
    sampler.capacity = G_N_ELEMENTS(crossings);
    while (next_sample(&sampler))
        continue;
    g_assert_cmpint(sampler.outcome, ==, PENDULUM_FOUND_ALL);
    g_assert_cmpuint(sampler.found, ==, 3);
    g_assert_cmpfloat(crossings[2].time, ==, motion_now(motion)->time);
}

/* Any start will do for a loop: it is cut off at its second crossing. */
static void test_loop(void)
{
    g_autoptr(Motion) motion = motion_new_on_section(&UNIT, &TAYLOR, 3, (PendulumPoint){0}, NULL);
    MotionRun run = motion_run_default(motion);
    run.capacity = 2;
    motion_advance(&run, 1);
    double period = motion_now(motion)->time;
    motion_rewind(motion);

    Sampler sampler = sampler_default(&motion, 1, period / 3, period, 100 * period);
    sampler.loop = (OrbitLoop){2, period};
    g_assert_true(next_sample(&sampler));
    double angle = motion_now(motion)->state.theta1;
    for (int i = 1; i < 100; i++) {
        g_assert_true(next_sample(&sampler));
        g_assert_cmpfloat_with_epsilon(motion_now(motion)->state.theta1, angle, 1e-9);
    }
}

static void test_diverged_motion_stays_behind(void)
{
    PendulumState start = {3, 1, 0, 5};
    g_autoptr(Motion) wild = sample_from_state(UNIT, (PendulumIntegrator){PENDULUM_LPA, 1}, start);
    g_autoptr(Motion) sound = sample_from_state(UNIT, TAYLOR, start);
    Motion *both[] = {wild, sound};
    Sampler sampler = sampler_default(both, 2, 100, 1, 100);
    g_assert_true(next_sample(&sampler));
    g_assert_cmpfloat(motion_now(wild)->time, <, 100);

    sampler = sampler_default(both, 1, 100, 1, 100);
    g_assert_false(next_sample(&sampler));
    g_assert_cmpint(sampler.outcome, ==, PENDULUM_DIVERGED);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/sampler/times-and-bits", test_times_and_bits);
    g_test_add_func("/sampler/crossings", test_crossings);
    g_test_add_func("/sampler/loop", test_loop);
    g_test_add_func("/sampler/diverged-motion-stays-behind", test_diverged_motion_stays_behind);
    return g_test_run();
}
