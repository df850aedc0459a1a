/* Rigid arms: their parameters, their limits and their motion. */
#include "sample.h"
#include "table.h"

#include "core/methods/tangent.h"

#include <math.h>
#include <string.h>

static const Model BARS = {1, 1, 1, 1, 1, .shape = SHAPE_BARS};

static PendulumState state_in(const Table *table, size_t row)
{
    return (PendulumState){table_number(table, row, "theta1"), table_number(table, row, "theta2"),
                           table_number(table, row, "omega1"), table_number(table, row, "omega2")};
}

/* The worst error in arms.csv up to a time, relative to 1 + the value's size. */
static double reference_error(PendulumIntegrator integrator, double until)
{
    g_autoptr(Table) table = table_read("arms.csv");
    g_autoptr(Motion) motion = NULL;
    double worst = 0;
    g_assert_cmpuint(table_rows(table), ==, 60);
    for (size_t row = 0; row < table_rows(table); row++) {
        PendulumState wanted = state_in(table, row);
        double time = table_number(table, row, "t");
        if (time == 0) {
            Model model = model_default();
            for (int i = 0; i <= PARAMETER_friction2; i++)
                model_set(&model, i, table_number(table, row, MODEL_PARAMETERS[i].name));
            motion_free(motion);
            motion = sample_from_state(model, integrator, wanted);
        } else if (time <= until) {
            PendulumState got = sample_reach(motion, time);
            const double errors[] = {
                pendulum_wrap_angle(got.theta1 - wanted.theta1) / (1 + fabs(wanted.theta1)),
                pendulum_wrap_angle(got.theta2 - wanted.theta2) / (1 + fabs(wanted.theta2)),
                (got.omega1 - wanted.omega1) / (1 + fabs(wanted.omega1)),
                (got.omega2 - wanted.omega2) / (1 + fabs(wanted.omega2)),
                motion_now(motion)->energy_error,
            };
            for (size_t i = 0; i < G_N_ELEMENTS(errors); i++) {
                g_assert_true(isfinite(errors[i]));
                worst = fmax(worst, fabs(errors[i]));
            }
        }
    }
    g_test_message("%s: %.1e", pendulum_method_name(integrator.method), worst);
    g_assert_cmpfloat(worst, >, 0);
    return worst;
}

static void test_reference(void)
{
    g_assert_cmpfloat(reference_error(TAYLOR, INFINITY), <, 1e-9);
    g_assert_cmpfloat(reference_error((PendulumIntegrator){.tolerance = 1e-9}, 2), <, 1e-4);
}

static void test_fixed_steps_converge(void)
{
    double heun = reference_error((PendulumIntegrator){PENDULUM_HEUN, 4e-4}, 2) /
                  reference_error((PendulumIntegrator){PENDULUM_HEUN, 1e-4}, 2);
    double lpa = reference_error((PendulumIntegrator){PENDULUM_LPA, 2e-5}, 2) /
                 reference_error((PendulumIntegrator){PENDULUM_LPA, 1e-5}, 2);
    g_assert_cmpfloat_with_epsilon(heun, 16, 4);
    g_assert_cmpfloat_with_epsilon(lpa, 2, 0.3);
}

static void test_constants(void)
{
    Model model = {
        2, 3, 0.5, 7, 10, .center1 = -0.25, .center2 = 0.4, .inertia1 = 0.1, .inertia2 = 0.2};
    ModelConstants k = model_constants(&model);
    g_assert_cmpfloat_with_epsilon(k.inertia1, 0.1 + 0.125 + 0.75, 1e-15);
    g_assert_cmpfloat_with_epsilon(k.inertia2, 0.2 + 0.48, 1e-15);
    g_assert_cmpfloat_with_epsilon(k.coupling, 0.6, 1e-15);
    g_assert_cmpfloat_with_epsilon(k.weight1, 10, 1e-14);
    g_assert_cmpfloat_with_epsilon(k.weight2, 12, 1e-14);
}

static void test_defaults_follow(void)
{
    Model model = model_default();
    model_set(&model, PARAMETER_center1, 1);
    model_set(&model, PARAMETER_inertia2, 0);
    g_assert_true(model_equal(&model, &(Model){1, 1, 1, 1, 1}));
    g_assert_false(model_lists_parameter(&model, PARAMETER_center1));

    model.length1 = model.length2 = 6;
    g_assert_cmpfloat(model_arm(&model, 1).center, ==, 1);
    g_assert_cmpfloat(model_arm(&model, 2).center, ==, 6);
    model.shape = SHAPE_BARS;
    g_assert_cmpfloat(model_arm(&model, 1).inertia, ==, 3);
    g_assert_cmpfloat(model_arm(&model, 2).inertia, ==, 0);
    g_assert_cmpfloat(model_arm(&model, 2).center, ==, 3);

    Model stored = model_default();
    for (int i = 0; i < MODEL_PARAMETER_COUNT; i++)
        model_set(&stored, i, model_get(&BARS, i));
    Model inferred = model_infer_shape(&stored);
    inferred.length2 = 3;
    g_assert_cmpfloat(model_arm(&inferred, 2).center, ==, 1.5);
}

static void test_limits(void)
{
    static const struct {
        Model model;
        const char *cause;
    } CASES[] = {
        {{1, 1, 1, 1, 1, .center1 = -1.01}, "center1 is -1.01, but must be at least -1"},
        {{1, 1, 1, 1, 1, .center2 = -0.1}, "pointing up"},
        {{1, 1, 1, 1, 1, .center1 = -0.0}, "nothing resists a bend"},
        {{1, 1, 1, 1, 1, .center2 = -0.0}, "radius of gyration"},
        {{1, 1, 1, 1, 1, .inertia1 = 1e300}, "radius of gyration"},
        {{1, 1, 1, 1, 1, .inertia2 = -1}, "0 or more"},
        {{1, 1, 1, 1, 1, .center2 = NAN}, "finite"},
        {{1, 1, 1, 1, 1, .friction1 = -1}, "0 or more"},
        {{1, 1, 1, 1, 0, .center1 = -2, .center2 = -1}},
        {{0.3, 0.1, 0.9, 1, 1, .center1 = -0.3}},
        {{1e40, 1e37, 1e40, 1e37, 1, .shape = SHAPE_BARS}},
        {{1e-40, 1e-37, 1e-40, 1e-37, 1, .shape = SHAPE_BARS}},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        PendulumError error = {""};
        g_assert_cmpint(model_check(&CASES[i].model, &error), ==, !CASES[i].cause);
        if (CASES[i].cause && !strstr(error.message, CASES[i].cause))
            g_test_fail_printf("case %zu: %s", i, error.message);
    }

    PendulumError error;
    g_assert_null(motion_new_of_kind(&MOTION_SIMPLE, &BARS, &TAYLOR, (double[]){1, 0}, &error));
    g_assert_nonnull(strstr(error.message, "simple pendulum has only point masses"));
}

/* A start has its energy and its point, and so has every crossing. */
static void test_sections(void)
{
    g_autoptr(GRand) dice = g_rand_new_with_seed(3);
    for (int i = 0; i < 60; i++) {
        Model model = sample_random_arms(dice);
        model.section = i % 2;
        double energy = model_energy_unit(&model) * pow(10, g_rand_double_range(dice, -3, 2));
        PendulumPoint point = sample_random_point(dice, &model, energy), back;
        g_autoptr(Motion) motion = sample_from_point(model, TAYLOR, energy, point);
        g_assert_cmpfloat_with_epsilon(model_energy(&model, motion_start(motion)) / energy, 1,
                                       1e-13);
        g_assert_true(motion_start_point(motion, &back));
        PendulumRegion region = model_region(&model, energy);
        g_assert_cmpfloat_with_epsilon(back.momentum, point.momentum,
                                       1e-13 * pendulum_region_max_momentum(&region, 0));

        PendulumCrossing crossings[20];
        sample_cross(motion, crossings, G_N_ELEMENTS(crossings));
        for (size_t n = 0; n < G_N_ELEMENTS(crossings); n++)
            g_assert_cmpfloat(fabs(crossings[n].energy_error), <, 1e-11);
        PendulumState again, now = motion_now(motion)->state;
        point = (PendulumPoint){crossings[19].angle, crossings[19].momentum};
        g_assert_true(model_section_state(&model, energy, point, &again, NULL));
        g_assert_cmpfloat(sample_distance(again, now), <,
                          1e-8 * model_fastest_rate(&model, energy));
    }
}

static void test_tangents(void)
{
    const double nudge = 1e-6;
    g_autoptr(GRand) dice = g_rand_new_with_seed(4);
    for (int i = 0; i < 10; i++) {
        Model model = sample_random_arms(dice);
        g_autoptr(Motion) low = sample_from_state(model, TAYLOR, (PendulumState){1 - nudge, 2});
        g_autoptr(Motion) high = sample_from_state(model, TAYLOR, (PendulumState){1 + nudge, 2});
        g_autoptr(Motion) motion = sample_from_state(model, TAYLOR, (PendulumState){1, 2});
        TangentRun run = tangent_run_default(motion, &(PendulumState){1}, 1);
        run.run.until = 3 / model_frequency(&model);
        tangent_advance(&run, 1);

        PendulumState a = sample_reach(low, run.run.until), b = sample_reach(high, run.run.until);
        PendulumState tangent = tangent_vector(&run.tangents[0]);
        double slack = 1e-6 * exp(run.tangents[0].log_growth);
        g_assert_cmpfloat_with_epsilon(tangent.omega1, (b.omega1 - a.omega1) / (2 * nudge), slack);
        g_assert_cmpfloat_with_epsilon(tangent.omega2, (b.omega2 - a.omega2) / (2 * nudge), slack);
    }
}

static void test_library(void)
{
    const PendulumParameter bars[] = {{"center1", 0.5},
                                      {"center2", 0.5},
                                      {"inertia1", 1 / 12.0},
                                      {"inertia2", 1 / 12.0},
                                      {"mass1", 2}};
    PendulumModel model = pendulum_model_default();
    PendulumPoint point = {0.2, 0.3};
    PendulumError error;
    g_assert_null(pendulum_data_new_with(&model, bars, 5, &TAYLOR, &(PendulumState){1}, &error));
    g_assert_nonnull(strstr(error.message, "mass1"));

    PendulumData *data =
        pendulum_data_new_on_section_with(&model, bars, 4, &TAYLOR, 2, point, NULL);
    const PendulumState *start = pendulum_data_start(data);
    g_assert_cmpfloat(pendulum_data_parameter(data, "center2"), ==, 0.5);
    g_assert_true(isnan(pendulum_data_parameter(data, "colour")));
    g_assert_cmpfloat_with_epsilon(pendulum_data_energy_at(data, start), 2, 1e-14);
    g_assert_cmpfloat_with_epsilon(pendulum_data_momenta_at(data, start).upper, 0.3, 1e-14);
    g_assert_cmpfloat_with_epsilon(pendulum_data_region(data, 2).inertia, 4 / 3.0, 1e-15);
    /* A level upper bar that carries a hanging one: A θ1'' = −W1. */
    g_assert_cmpfloat_with_epsilon(
        pendulum_data_accelerations_at(data, &(PendulumState){M_PI_2}).upper, -9 / 8.0, 1e-15);

    g_autoptr(Motion) motion = sample_from_point(BARS, TAYLOR, 2, point);
    PendulumRun run = pendulum_run_default(data);
    run.until = 20;
    pendulum_advance(&run, 1);
    g_assert_cmpfloat(sample_distance(sample_reach(motion, 20), pendulum_data_now(data)->state), ==,
                      0);
    pendulum_data_free(data);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/arms/reference", test_reference);
    g_test_add_func("/arms/fixed-steps-converge", test_fixed_steps_converge);
    g_test_add_func("/arms/constants", test_constants);
    g_test_add_func("/arms/defaults-follow", test_defaults_follow);
    g_test_add_func("/arms/limits", test_limits);
    g_test_add_func("/arms/sections", test_sections);
    g_test_add_func("/arms/tangents", test_tangents);
    g_test_add_func("/arms/library", test_library);
    return g_test_run();
}
