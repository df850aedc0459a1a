/* The two ways to start, the input that they refuse, and the limits of what they take. */
#include "sample.h"

#include <math.h>
#include <string.h>

static double random_size(GRand *dice, double decades)
{
    return pow(10, g_rand_double_range(dice, -decades, decades));
}

static void check_round_trip(GRand *dice, PendulumSection section)
{
    Model model = {.section = section};
    model.mass1 = random_size(dice, 1);
    model.mass2 = random_size(dice, 1);
    model.length1 = random_size(dice, 1);
    model.length2 = random_size(dice, 1);
    model.gravity = g_rand_int_range(dice, 0, 5) ? random_size(dice, 1) : 0;
    double energy = random_size(dice, 5) * model_energy_unit(&model);
    PendulumRegion region = model_region(&model, energy);
    PendulumPoint point = sample_random_point(dice, &model, energy);

    g_autoptr(Motion) first = sample_from_point(model, TAYLOR, energy, point);
    g_autoptr(Motion) second = sample_from_state(model, TAYLOR, *motion_start(first));
    PendulumPoint again;
    g_assert_true(motion_start_point(second, &again));
    g_assert_cmpfloat(again.angle, ==, point.angle);
    g_assert_cmpfloat_with_epsilon(again.momentum, point.momentum,
                                   1e-13 * pendulum_region_max_momentum(&region, 0));
    g_assert_cmpfloat_with_epsilon(motion_energy(second) / energy, 1, 1e-13);
}

static void test_round_trips(void)
{
    g_autoptr(GRand) dice = g_rand_new_with_seed(2);
    for (int i = 0; i < 5000; i++) {
        check_round_trip(dice, PENDULUM_SECTION_THETA2);
        check_round_trip(dice, PENDULUM_SECTION_THETA1);
    }
}

static void test_off_section(void)
{
    static const PendulumState STATES[] = {{0, 0.1, 1, 1}, {0, 0, 1, -1}, {1, 0, 0, 0}};
    for (size_t i = 0; i < G_N_ELEMENTS(STATES); i++) {
        g_autoptr(Motion) motion = sample_from_state(model_default(), TAYLOR, STATES[i]);
        g_assert_false(motion_start_point(motion, &(PendulumPoint){0}));
    }
}

/* The outline that the region reports is part of the region. */
static void test_edge(void)
{
    g_autoptr(GRand) dice = g_rand_new_with_seed(3);
    Model model = model_default();
    for (int i = 0; i < 1000; i++) {
        double energy = random_size(dice, 3);
        PendulumRegion region = model_region(&model, energy);
        PendulumPoint point = sample_random_point(dice, &model, energy);
        if (i % 2)
            point.angle = pendulum_region_max_angle(&region);
        point.momentum = pendulum_region_max_momentum(&region, point.angle);

        g_autoptr(Motion) motion = sample_from_point(model, TAYLOR, energy, point);
        g_assert_cmpfloat_with_epsilon(model_energy(&model, motion_start(motion)) / energy, 1,
                                       1e-14);
        point.momentum += 1e-6 * pendulum_region_max_momentum(&region, 0);
        g_assert_false(pendulum_region_contains(&region, point));
    }
}

static void check_rejected(Motion *motion, const PendulumError *error, const char *words)
{
    g_assert_null(motion);
    if (!strstr(error->message, words))
        g_test_fail_printf("\"%s\" lacks \"%s\"", error->message, words);
}

static void test_bad_models(void)
{
    static const struct {
        Model model;
        const char *words;
    } CASES[] = {
        {{0, 1, 1, 1, 1}, "mass1 is 0, but must be greater than 0"},
        {{1, -1, 1, 1, 1}, "mass2 is -1"},
        {{1, 1, 0, 1, 1}, "length1 is 0"},
        {{1, 1, 1, NAN, 1}, "length2 is nan"},
        {{1, 1, 1, 1, -1}, "gravity is -1, but must be 0 or more"},
        {{1, 1, 1, 1, NAN}, "gravity is nan"},
        {{1, 1, 1, 1, INFINITY}, "gravity is inf"},
        {{1e41, 1e41, 1, 1, 1}, "between 1e-40 and 1e+40"},
        {{1, 1001, 1, 1, 1}, "mass2 / mass1 is 1001"},
        {{1, 1, 1, 1e-4, 1}, "length2 / length1 is 0.0001"},
        {{1, 1, 1, 1, 1, 2}, "no section 2"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        const Model *model = &CASES[i].model;
        PendulumError error;
        check_rejected(motion_new(model, &TAYLOR, &(PendulumState){1}, &error), &error,
                       CASES[i].words);
        g_assert_null(motion_new_on_section(model, &TAYLOR, 1, (PendulumPoint){0}, NULL));
    }
}

static void test_bad_states(void)
{
    static const struct {
        PendulumState state;
        PendulumIntegrator integrator;
        const char *words;
    } CASES[] = {
        {{NAN}, {0}, "theta1 is nan"},
        {{0, 1e7}, {0}, "theta2 is 1e+07"},
        {{0, 0, INFINITY}, {0}, "omega1 is inf"},
        {{0, 0, 0, NAN}, {0}, "omega2 is nan"},
        {{0, 0, 1e6}, {0}, "energy is 1e+12"},
        {{0, 0, 1e300, -1e300}, {0}, "energy is inf"},
        {{1e-9}, {0}, "energy is 1e-18"},
        {{1}, {METHOD_COUNT}, "no method 3"},
        {{1}, {PENDULUM_LPA, -1}, "dT is -1"},
        {{1}, {PENDULUM_LPA, NAN}, "dT is nan"},
        {{1}, {PENDULUM_HEUN, 1e-20}, "dT is 1e-20"},
        {{1}, {PENDULUM_HEUN, 100}, "dT is 100"},
        {{1}, {.tolerance = 1}, "tolerance is 1"},
        {{1}, {.tolerance = NAN}, "tolerance is nan"},
    };
    Model model = model_default();
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        PendulumError error;
        check_rejected(motion_new(&model, &CASES[i].integrator, &CASES[i].state, &error), &error,
                       CASES[i].words);
    }
}

static void test_bad_points(void)
{
    static const struct {
        double energy;
        PendulumPoint point;
        const char *words;
    } CASES[] = {
        {1, {0, 3}, "|L1| is at most 2"},
        {1, {2, 0}, "|theta1| is at most 1.0472"},
        {1, {0, 1e300}, "outside the allowed region"},
        {1, {NAN, 0}, "finite"},
        {1, {0, INFINITY}, "finite"},
        {-1, {0, 0}, "energy is -1"},
        {NAN, {0, 0}, "energy is nan"},
        {1e10, {0, 0}, "between 1e-12 and 1e+09"},
    };
    Model model = model_default();
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        PendulumError error;
        check_rejected(
            motion_new_on_section(&model, &TAYLOR, CASES[i].energy, CASES[i].point, &error), &error,
            CASES[i].words);
    }
}

/* Returns the largest |dE| of a few random starts after some thousand steps. */
static double drift_at_limit(GRand *dice, Model model, double energy)
{
    double worst = 0;
    for (model.section = 0; model.section <= PENDULUM_SECTION_THETA1; model.section++) {
        g_autoptr(Motion) motion =
            sample_from_point(model, TAYLOR, energy, sample_random_point(dice, &model, energy));
        MotionRun run = motion_run_default(motion);
        run.steps = 2000;
        motion_advance(&run, 1);

        const PendulumCheckpoint *now = motion_now(motion);
        if (run.outcome != PENDULUM_TOOK_STEPS || !(fabs(now->energy_error) < 1e-10))
            g_test_fail_printf("mass2 %g, length2 %g, gravity %g, energy %g: outcome %d, dE %g",
                               model.mass2, model.length2, model.gravity, energy, run.outcome,
                               now->energy_error);
        worst = fmax(worst, fabs(now->energy_error));
    }
    return worst;
}

static void test_limits(void)
{
    static const double RATIOS[] = {1e-3, 1, 1e3};
    g_autoptr(GRand) dice = g_rand_new_with_seed(4);
    double worst = 0;
    for (int i = 0; i < 3 * 3 * 2; i++) {
        Model model = {1, RATIOS[i % 3], 1, RATIOS[i / 3 % 3], i >= 9};
        for (int decade = -12; decade <= 9; decade += 3)
            worst = fmax(worst, drift_at_limit(dice, model, pow(10, decade)));
    }
    g_test_message("|dE| <= %.1e", worst);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/starts/round-trips", test_round_trips);
    g_test_add_func("/starts/off-section", test_off_section);
    g_test_add_func("/starts/edge", test_edge);
    g_test_add_func("/starts/bad-models", test_bad_models);
    g_test_add_func("/starts/bad-states", test_bad_states);
    g_test_add_func("/starts/bad-points", test_bad_points);
    g_test_add_func("/starts/limits", test_limits);
    return g_test_run();
}
