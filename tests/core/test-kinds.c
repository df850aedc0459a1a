/* The simple and the spherical pendulum. */
#include "sample.h"
#include "table.h"

#include <math.h>
#include <string.h>

static const Model UNIT = {1, 1, 1, 1, 1};

static Motion *simple(Model model, double theta, double omega)
{
    Motion *motion =
        motion_new_of_kind(&MOTION_SIMPLE, &model, &TAYLOR, (double[]){theta, omega}, NULL);
    g_assert_nonnull(motion);
    return motion;
}

static Motion *spherical(Model model, SphericalState state)
{
    Motion *motion = motion_new_spherical(&model, &state, NULL);
    g_assert_nonnull(motion);
    return motion;
}

static gboolean advance(Motion *motion, double time, uint64_t steps)
{
    MotionRun run = motion_run_default(motion);
    run.until = time;
    run.steps = steps;
    motion_advance(&run, 1);
    return run.outcome == PENDULUM_REACHED_TIME;
}

static void reach(Motion *motion, double time)
{
    g_assert_true(advance(motion, time, UINT64_MAX));
    g_assert_cmpfloat(motion_now(motion)->time, ==, time);
}

static SphericalState state_in_row(const Table *table, size_t row)
{
    SphericalState state;
    for (int i = 0; i < 6; i++) {
        const char name[] = {'v', "xyz"[i % 3], "12"[i / 3], '\0'};
        state.position[i / 3][i % 3] = table_number(table, row, name + 1);
        state.velocity[i / 3][i % 3] = table_number(table, row, name);
    }
    return state;
}

static Motion *motion_in_row(const Table *table, size_t row)
{
    Model model = {table_number(table, row, "mass1"), table_number(table, row, "mass2"),
                   table_number(table, row, "length1"), table_number(table, row, "length2"),
                   table_number(table, row, "gravity")};
    return spherical(model, state_in_row(table, row));
}

static double distance(const Motion *motion, SphericalState to)
{
    SphericalState from = motion_spherical_state(motion);
    double sum = 0;
    for (int i = 0; i < 6; i++)
        sum += pow(from.position[i / 3][i % 3] - to.position[i / 3][i % 3], 2) +
               pow(from.velocity[i / 3][i % 3] - to.velocity[i / 3][i % 3], 2);
    return sqrt(sum);
}

static void test_reference(void)
{
    g_autoptr(Table) table = table_read("spherical.csv");
    g_assert_cmpuint(table_rows(table), ==, 24);
    g_autoptr(Motion) motion = NULL;
    for (size_t row = 0; row < table_rows(table); row++) {
        double time = table_number(table, row, "t");
        if (time == 0) {
            motion_free(motion);
            motion = motion_in_row(table, row);
        }
        reach(motion, time);
        double error = distance(motion, state_in_row(table, row));
        g_test_message("row %zu: %.1e", row + 1, error);
        g_assert_cmpfloat(error, <, 1e-10);
    }
}

static void test_invariants(void)
{
    g_autoptr(Table) table = table_read("spherical.csv");
    for (size_t row = 0; row < table_rows(table); row++) {
        if (table_number(table, row, "t") > 0)
            continue;
        g_autoptr(Motion) motion = motion_in_row(table, row);
        for (int time = 1; time <= 1000; time++) {
            reach(motion, time);
            g_assert_cmpfloat(fabs(motion_now(motion)->energy_error), <, 1e-11);
            g_assert_cmpfloat(fabs(motion_momentum_error(motion)), <, 1e-11);
        }
        g_test_message("dE %.1e, dL %.1e", motion_now(motion)->energy_error,
                       motion_momentum_error(motion));
    }
}

static void test_loose_tolerance_shows(void)
{
    g_autoptr(Table) table = table_read("spherical.csv");
    SphericalState state = state_in_row(table, 0);
    double variables[MOTION_MAX_VALUES];
    memcpy(variables, &state, sizeof state);
    g_autoptr(Motion) motion = motion_new_of_kind(
        &MOTION_SPHERICAL, &UNIT, &(PendulumIntegrator){.tolerance = 1e-4}, variables, NULL);
    reach(motion, 100);
    g_assert_cmpfloat(fabs(motion_now(motion)->energy_error), >, 1e-8);
    g_assert_cmpfloat(fabs(motion_momentum_error(motion)), >, 1e-8);
}

/* In a vertical plane that is neither x nor y. */
static SphericalState lifted(const Model *model, PendulumState s)
{
    const double lengths[] = {model->length1, model->length2};
    const double angles[] = {s.theta1, s.theta2};
    const double speeds[] = {s.omega1, s.omega2};
    SphericalState state = {0};
    for (int r = 0; r < 2; r++) {
        double out = lengths[r] * sin(angles[r]);
        double down = lengths[r] * cos(angles[r]);
        const double rod[] = {0.6 * out, 0.8 * out, -down};
        const double across[] = {0.6 * down, 0.8 * down, out};
        for (int x = 0; x < 3; x++) {
            state.position[r][x] = state.position[0][x] + rod[x];
            state.velocity[r][x] = state.velocity[0][x] + speeds[r] * across[x];
        }
    }
    return state;
}

static void test_follows_planar(void)
{
    Model model = {2, 0.7, 0.8, 1.3, 9.81};
    PendulumState start = {2, -2.5, 1, 3};
    g_autoptr(Motion) data = sample_from_state(model, TAYLOR, start);
    g_autoptr(Motion) motion = spherical(model, lifted(&model, start));
    for (int i = 1; i <= 10; i++) {
        reach(motion, i * 0.2);
        g_assert_cmpfloat(distance(motion, lifted(&model, sample_reach(data, i * 0.2))), <, 1e-11);
    }
}

static void test_stops_change_nothing(void)
{
    Motion *starts[] = {simple(UNIT, 3, 0.1),
                        spherical(UNIT, lifted(&UNIT, (PendulumState){2, 3, 0, 1}))};
    for (size_t i = 0; i < G_N_ELEMENTS(starts); i++) {
        g_autoptr(Motion) whole = starts[i];
        g_autoptr(Motion) sliced = motion_copy(whole);
        reach(whole, 7);
        motion_rewind(whole);
        reach(whole, 50);
        g_assert_false(advance(sliced, 50, 3));
        g_assert_cmpfloat(motion_now(sliced)->time, >, 0);
        for (int slice = 1; slice <= 400; slice++)
            advance(sliced, slice / 8.0, slice % 3);
        reach(sliced, 50);
        double expected[MOTION_MAX_VALUES] = {0}, values[MOTION_MAX_VALUES] = {0};
        motion_read(whole, expected);
        motion_read(sliced, values);
        g_assert_cmpmem(values, sizeof values, expected, sizeof expected);
    }
}

static void test_periods(void)
{
    static const struct {
        double theta, omega;
    } STARTS[] = {{1e-5, 0}, {0.5, 0}, {-1, -0.3}, {3, 0}, {3, 0.5}, {0, -2.1}, {1, 1000}};
    static const Model MODELS[] = {{1, 1, 1, 1, 1}, {3, 0, 0.25, 0, 9.81}};
    for (size_t m = 0; m < G_N_ELEMENTS(MODELS); m++) {
        for (size_t i = 0; i < G_N_ELEMENTS(STARTS); i++) {
            g_autoptr(Motion) motion = simple(MODELS[m], STARTS[i].theta, STARTS[i].omega);
            double period = motion_exact_period(motion);
            g_assert_true(isnan(motion_measured_period(motion)));
            for (int periods = 3; periods <= 10; periods++) {
                reach(motion, periods * period);
                g_assert_cmpfloat_with_epsilon(motion_measured_period(motion) / period, 1, 1e-12);
            }
            g_test_message("%.1e", motion_measured_period(motion) / period - 1);
            g_assert_cmpfloat_with_epsilon(motion_now(motion)->state.theta1, STARTS[i].theta,
                                           1e-10);
        }
    }
}

static void test_exact_periods(void)
{
    g_autoptr(Motion) motion = simple(UNIT, M_PI_2, 0);
    g_assert_cmpfloat_with_epsilon(motion_exact_period(motion), pow(tgamma(0.25), 2) / sqrt(M_PI),
                                   1e-14);
    motion_free(motion);
    motion = simple(UNIT, 0, 0);
    g_assert_cmpfloat(motion_exact_period(motion), ==, 2 * M_PI);
    reach(motion, 1e300);
    g_assert_cmpfloat(motion_now(motion)->energy_error, ==, 0);
    motion_free(motion);
    motion = simple(UNIT, 0, 2);
    g_assert_true(isinf(motion_exact_period(motion)));
    motion_free(motion);
    motion = simple((Model){1, 1, 1, 1, 0}, 1, -4);
    g_assert_cmpfloat(motion_exact_period(motion), ==, M_PI_2);
}

static void assert_rejected(SphericalState state, const char *words)
{
    PendulumError error;
    g_assert_null(motion_new_spherical(&UNIT, &state, &error));
    g_assert_nonnull(strstr(error.message, words));
}

static void test_bad_starts(void)
{
    assert_rejected((SphericalState){{{3, 4, 0}, {3, 4, -2}}}, "length 5 and 2,");
    assert_rejected((SphericalState){0}, "length 0 and 0,");
    assert_rejected((SphericalState){{{1}, {2}}, {{0}, {0.5}}}, "length2, which is 1, by 0.5");
    assert_rejected((SphericalState){{{1}, {2}}, {{0}, {0, NAN}}}, "vy2");
    assert_rejected((SphericalState){{{1}, {2}}, {{0}, {0, 1e300}}}, "energy");

    g_autoptr(Motion) motion =
        spherical(UNIT, (SphericalState){{{0.707107, 0, -0.707107}, {1.70711, 0, -0.707107}},
                                         {{0.333333, 0, 0.333334}, {0.333333, 1, 0}}});
    reach(motion, 10);
    g_assert_cmpfloat(fabs(motion_now(motion)->energy_error), <, 1e-13);
    g_assert_null(
        motion_new_of_kind(&MOTION_SIMPLE, &UNIT, &TAYLOR, (double[]){INFINITY, 0}, NULL));
    const PendulumIntegrator bad[] = {{.tolerance = 1}, {PENDULUM_HEUN}};
    for (size_t i = 0; i < G_N_ELEMENTS(bad); i++)
        g_assert_null(motion_new_of_kind(&MOTION_SIMPLE, &UNIT, &bad[i], (double[]){1, 0}, NULL));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/kinds/reference", test_reference);
    g_test_add_func("/kinds/invariants", test_invariants);
    g_test_add_func("/kinds/loose-tolerance-shows", test_loose_tolerance_shows);
    g_test_add_func("/kinds/follows-planar", test_follows_planar);
    g_test_add_func("/kinds/stops-change-nothing", test_stops_change_nothing);
    g_test_add_func("/kinds/periods", test_periods);
    g_test_add_func("/kinds/exact-periods", test_exact_periods);
    g_test_add_func("/kinds/bad-starts", test_bad_starts);
    return g_test_run();
}
