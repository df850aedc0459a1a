/* The simple and the spherical pendulum. */
#include "core/methods/chain.h"
#include "sample.h"
#include "table.h"

#include <math.h>
#include <string.h>

static const Model UNIT = {1, 1, 1, 1, 1};

static Chain simple(Model model, double theta, double omega)
{
    Chain chain;
    g_assert_true(chain_init_simple(&chain, &model, &(SimpleState){theta, omega}, 0, NULL));
    return chain;
}

static Chain spherical(Model model, SphericalState state)
{
    Chain chain;
    g_assert_true(chain_init_spherical(&chain, &model, &state, 0, NULL));
    return chain;
}

static void reach(Chain *chain, double time)
{
    g_assert_true(chain_advance(chain, time, UINT64_MAX));
    g_assert_cmpfloat(chain->time, ==, time);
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

static Chain chain_in_row(const Table *table, size_t row)
{
    Model model = {table_number(table, row, "mass1"), table_number(table, row, "mass2"),
                   table_number(table, row, "length1"), table_number(table, row, "length2"),
                   table_number(table, row, "gravity")};
    return spherical(model, state_in_row(table, row));
}

static double distance(const Chain *chain, SphericalState to)
{
    SphericalState from = chain_spherical_state(chain);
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
    Chain chain = {0};
    for (size_t row = 0; row < table_rows(table); row++) {
        double time = table_number(table, row, "t");
        if (time == 0)
            chain = chain_in_row(table, row);
        reach(&chain, time);
        double error = distance(&chain, state_in_row(table, row));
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
        Chain chain = chain_in_row(table, row);
        for (int time = 1; time <= 1000; time++) {
            reach(&chain, time);
            g_assert_cmpfloat(fabs(chain_energy_error(&chain)), <, 1e-11);
            g_assert_cmpfloat(fabs(chain_momentum_error(&chain)), <, 1e-11);
        }
        g_test_message("dE %.1e, dL %.1e", chain_energy_error(&chain),
                       chain_momentum_error(&chain));
    }
}

static void test_loose_tolerance_shows(void)
{
    g_autoptr(Table) table = table_read("spherical.csv");
    SphericalState state = state_in_row(table, 0);
    Chain chain;
    g_assert_true(chain_init_spherical(&chain, &UNIT, &state, 1e-4, NULL));
    reach(&chain, 100);
    g_assert_cmpfloat(fabs(chain_energy_error(&chain)), >, 1e-8);
    g_assert_cmpfloat(fabs(chain_momentum_error(&chain)), >, 1e-8);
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
    Chain chain = spherical(model, lifted(&model, start));
    for (int i = 1; i <= 10; i++) {
        reach(&chain, i * 0.2);
        g_assert_cmpfloat(distance(&chain, lifted(&model, sample_reach(data, i * 0.2))), <, 1e-11);
    }
}

static void test_stops_change_nothing(void)
{
    const Chain starts[] = {simple(UNIT, 3, 0.1),
                            spherical(UNIT, lifted(&UNIT, (PendulumState){2, 3, 0, 1}))};
    for (size_t i = 0; i < G_N_ELEMENTS(starts); i++) {
        Chain whole = starts[i];
        Chain sliced = starts[i];
        reach(&whole, 50);
        g_assert_false(chain_advance(&sliced, 50, 3));
        g_assert_cmpfloat(sliced.time, >, 0);
        for (int slice = 1; slice <= 400; slice++)
            chain_advance(&sliced, slice / 8.0, slice % 3);
        reach(&sliced, 50);
        g_assert_cmpmem(&sliced.now, sizeof sliced.now, &whole.now, sizeof whole.now);
    }
}

static void test_periods(void)
{
    static const SimpleState STARTS[] = {{1e-5, 0}, {0.5, 0},  {-1, -0.3}, {3, 0},
                                         {3, 0.5},  {0, -2.1}, {1, 1000}};
    static const Model MODELS[] = {{1, 1, 1, 1, 1}, {3, 0, 0.25, 0, 9.81}};
    for (size_t m = 0; m < G_N_ELEMENTS(MODELS); m++) {
        for (size_t i = 0; i < G_N_ELEMENTS(STARTS); i++) {
            Chain chain = simple(MODELS[m], STARTS[i].theta, STARTS[i].omega);
            double period = chain_exact_period(&chain);
            g_assert_true(isnan(chain_measured_period(&chain)));
            for (int periods = 3; periods <= 10; periods++) {
                reach(&chain, periods * period);
                g_assert_cmpfloat_with_epsilon(chain_measured_period(&chain) / period, 1, 1e-12);
            }
            g_test_message("%.1e", chain_measured_period(&chain) / period - 1);
            g_assert_cmpfloat_with_epsilon(chain_simple_state(&chain).theta, STARTS[i].theta,
                                           1e-10);
        }
    }
}

static void test_exact_periods(void)
{
    Chain chain = simple(UNIT, M_PI_2, 0);
    g_assert_cmpfloat_with_epsilon(chain_exact_period(&chain), pow(tgamma(0.25), 2) / sqrt(M_PI),
                                   1e-14);
    chain = simple(UNIT, 0, 0);
    g_assert_cmpfloat(chain_exact_period(&chain), ==, 2 * M_PI);
    reach(&chain, 1e300);
    g_assert_cmpfloat(chain_energy_error(&chain), ==, 0);
    chain = simple(UNIT, 0, 2);
    g_assert_true(isinf(chain_exact_period(&chain)));
    chain = simple((Model){1, 1, 1, 1, 0}, 1, -4);
    g_assert_cmpfloat(chain_exact_period(&chain), ==, M_PI_2);
}

static void assert_refused(SphericalState state, const char *words)
{
    Chain chain;
    PendulumError error;
    g_assert_false(chain_init_spherical(&chain, &UNIT, &state, 0, &error));
    g_assert_nonnull(strstr(error.message, words));
}

static void test_refusals(void)
{
    assert_refused((SphericalState){{{3, 4, 0}, {3, 4, -2}}}, "length 5 and 2,");
    assert_refused((SphericalState){0}, "length 0 and 0,");
    assert_refused((SphericalState){{{1}, {2}}, {{0}, {0.5}}}, "length2, which is 1, by 0.5");
    assert_refused((SphericalState){{{1}, {2}}, {{0}, {0, NAN}}}, "vy2");
    assert_refused((SphericalState){{{1}, {2}}, {{0}, {0, 1e300}}}, "energy");

    Chain chain =
        spherical(UNIT, (SphericalState){{{0.707107, 0, -0.707107}, {1.70711, 0, -0.707107}},
                                         {{0.333333, 0, 0.333334}, {0.333333, 1, 0}}});
    reach(&chain, 10);
    g_assert_cmpfloat(fabs(chain_energy_error(&chain)), <, 1e-13);
    g_assert_false(chain_init_simple(&chain, &UNIT, &(SimpleState){INFINITY, 0}, 0, NULL));
    g_assert_false(chain_init_simple(&chain, &UNIT, &(SimpleState){1, 0}, 1, NULL));
    g_assert_cmpfloat(chain.time, ==, 10);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/chain/reference", test_reference);
    g_test_add_func("/chain/invariants", test_invariants);
    g_test_add_func("/chain/loose-tolerance-shows", test_loose_tolerance_shows);
    g_test_add_func("/chain/follows-planar", test_follows_planar);
    g_test_add_func("/chain/stops-change-nothing", test_stops_change_nothing);
    g_test_add_func("/chain/periods", test_periods);
    g_test_add_func("/chain/exact-periods", test_exact_periods);
    g_test_add_func("/chain/refusals", test_refusals);
    return g_test_run();
}
