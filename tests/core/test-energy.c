/* The Taylor method's energy error. `-m slow` follows the long runs to a million crossings. */
#include "sample.h"

#include <math.h>

static const double ENERGIES[] = {0.01, 0.25, 1, 4.5, 20, 200, 4000, 64000};

enum {
    ENERGY_COUNT = G_N_ELEMENTS(ENERGIES),
    STRETCH = 1000,
};

/* Follows one random start at each energy, and raises `worst` to the largest |dE| on the way. */
static void follow(GRand *dice, size_t stretches, double worst[ENERGY_COUNT])
{
    Model model = model_default();
    Motion *motion[ENERGY_COUNT];
    for (size_t i = 0; i < ENERGY_COUNT; i++)
        motion[i] = sample_from_point(model, TAYLOR, ENERGIES[i],
                                      sample_random_point(dice, &model, ENERGIES[i]));

    g_autofree PendulumCrossing *crossings = g_new(PendulumCrossing, ENERGY_COUNT * STRETCH);
    while (stretches-- > 0) {
        MotionRun runs[ENERGY_COUNT];
        for (size_t i = 0; i < ENERGY_COUNT; i++)
            runs[i] = sample_run(motion[i], crossings + i * STRETCH, STRETCH);
        motion_advance(runs, ENERGY_COUNT);

        for (size_t i = 0; i < ENERGY_COUNT; i++) {
            g_assert_cmpint(runs[i].outcome, ==, PENDULUM_FOUND_ALL);
            for (size_t n = 0; n < STRETCH; n++)
                worst[i] = fmax(worst[i], fabs(runs[i].crossings[n].energy_error));
        }
    }

    for (size_t i = 0; i < ENERGY_COUNT; i++) {
        /* The reported error is that of the state. */
        const PendulumCheckpoint *now = motion_now(motion[i]);
        g_assert_cmpfloat_with_epsilon(model_energy(&model, &now->state) / ENERGIES[i] - 1,
                                       now->energy_error, 1e-14);
        motion_free(motion[i]);
    }
}

static void check_drift(int starts, size_t stretches, double limit)
{
    g_autoptr(GRand) dice = g_rand_new_with_seed(1);
    double worst[ENERGY_COUNT] = {0};
    for (int start = 0; start < starts; start++)
        follow(dice, stretches, worst);

    for (size_t i = 0; i < ENERGY_COUNT; i++) {
        g_test_message("E = %g: |dE| <= %.1e", ENERGIES[i], worst[i]);
        if (!(worst[i] < limit))
            g_test_fail_printf("|dE| passes %g at E = %g", limit, ENERGIES[i]);
    }
}

static void test_thousand(void)
{
    check_drift(g_test_slow() ? 100 : 5, 1, 1e-11);
}

/* A million crossings may drift by 1e-8, and a shorter run gets its share of that. */
static void test_long(void)
{
    size_t stretches = g_test_slow() ? 1000 : 5;
    check_drift(1, stretches, 1e-8 * (double)(stretches * STRETCH) / 1e6);
}

/* The largest |dE| of one start at each of eight energies, which span the limits. */
static double drift_of(Model model, double tolerance, uint64_t steps)
{
    g_autoptr(GRand) dice = g_rand_new_with_seed(2);
    g_autofree PendulumCrossing *crossings = g_new(PendulumCrossing, ENERGY_COUNT * STRETCH);
    MotionRun runs[ENERGY_COUNT];
    for (size_t i = 0; i < ENERGY_COUNT; i++) {
        double energy = pow(1000, (double)i - 4);
        Motion *motion = sample_from_point(model, (PendulumIntegrator){.tolerance = tolerance},
                                           energy, sample_random_point(dice, &model, energy));
        runs[i] = sample_run(motion, crossings + i * STRETCH, STRETCH);
        runs[i].steps = steps;
    }
    motion_advance(runs, ENERGY_COUNT);

    double worst = 0;
    for (size_t i = 0; i < ENERGY_COUNT; i++) {
        g_assert_true(runs[i].outcome == PENDULUM_FOUND_ALL ||
                      runs[i].outcome == PENDULUM_TOOK_STEPS);
        worst = fmax(worst, fabs(motion_now(runs[i].data)->energy_error));
        for (size_t n = 0; n < runs[i].found; n++)
            worst = fmax(worst, fabs(runs[i].crossings[n].energy_error));
        motion_free(runs[i].data);
    }
    return worst;
}

/* A million steps may drift by 1e-8, and a shorter run gets its share of that. */
static void test_limits(void)
{
    static const double RATIOS[] = {1e-3, 1, 30, 1e3};
    uint64_t steps = g_test_slow() ? 1000000 : 50000;
    for (size_t i = 0; i < 16; i++) {
        Model model = {1, RATIOS[i / 4], 1, RATIOS[i % 4], 1};
        double usual = drift_of(model, 0, steps);
        g_test_message("m2 = %g, l2 = %g: |dE| <= %.1e", model.mass2, model.length2, usual);
        if (g_test_slow() && model.mass2 == 1e3)
            g_test_message("  at a tolerance of 1e-18: %.1e", drift_of(model, 1e-18, steps));
        g_assert_cmpfloat(usual, <, 1e-8 * (double)steps / 1e6);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/energy/thousand", test_thousand);
    g_test_add_func("/energy/long", test_long);
    g_test_add_func("/energy/limits", test_limits);
    return g_test_run();
}
