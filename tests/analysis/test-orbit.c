/* The search for periodic orbits. */
#include "find.h"
#include "table.h"

#include <math.h>
#include <time.h>

/* As a share of the region's width and height. */
static const double GUESS_ERROR = 1e-3;

static OrbitQuery query_near(const Table *table, size_t row)
{
    Model model = model_default();
    PendulumRegion region = model_region(&model, table_number(table, row, "energy"));
    double bearing = 2.4 * (double)row;
    double width = 2 * pendulum_region_max_angle(&region);
    double height = 2 * pendulum_region_max_momentum(&region, 0);
    return (OrbitQuery){
        .energy = region.energy,
        .near = {table_number(table, row, "theta1") + GUESS_ERROR * width * cos(bearing),
                 table_number(table, row, "L1") + GUESS_ERROR * height * sin(bearing)},
    };
}

static void check_closes(const Model *model, const Orbit *orbit)
{
    for (int k = 0; k < orbit->period; k++) {
        PendulumPoint image = find_image(model, orbit->energy, orbit->points[k], 1);
        g_assert_cmpfloat(find_distance(image, orbit->points[(k + 1) % orbit->period]), <, 1e-11);
    }
}

static void check_row(const Table *table, size_t row, const Orbit *orbit)
{
    PendulumPoint point = {table_number(table, row, "theta1"), table_number(table, row, "L1")};
    g_assert_cmpint(orbit->period, ==, table_number(table, row, "period"));
    /* The table has eleven digits, and seven for the trace. */
    g_assert_cmpfloat(find_distance(orbit->points[0], point), <,
                      1e-10 * (1 + fabs(point.momentum)));
    g_assert_cmpfloat_with_epsilon(orbit->duration / table_number(table, row, "time"), 1, 1e-10);
    g_assert_cmpfloat_with_epsilon(orbit->trace / table_number(table, row, "trace"), 1, 1e-6);
    g_assert_cmpint(orbit->turns1, ==, table_number(table, row, "turns1"));
    g_assert_cmpint(orbit->turns2, ==, table_number(table, row, "turns2"));
}

static void test_reference(gconstpointer with_period)
{
    g_autoptr(Table) table = table_read("periodic.csv");
    Model model = model_default();
    double total = 0, longest = 0;
    for (size_t row = 0; row < table_rows(table); row++) {
        OrbitQuery query = query_near(table, row);
        query.period = with_period ? (int)table_number(table, row, "period") : 0;
        clock_t start = clock();
        const Orbit *orbit = find_orbit(&model, query);
        g_assert_nonnull(orbit);
        double seconds = (double)(clock() - start) / CLOCKS_PER_SEC;
        total += seconds;
        longest = fmax(longest, seconds);
        check_row(table, row, orbit);
        check_closes(&model, orbit);
    }
    g_test_message("%zu orbits: %.0f ms each, %.0f ms at most", table_rows(table),
                   1000 * total / (double)table_rows(table), 1000 * longest);
}

static void test_far_from_the_centre(void)
{
    static const double MOMENTA[] = {-0.19, -0.15, -0.1, -0.03, 0.03};
    for (size_t i = 0; i < G_N_ELEMENTS(MOMENTA); i++) {
        const Orbit *orbit = find_default_orbit(0.01, 0.01, MOMENTA[i], 0);
        g_assert_cmpint(orbit->period, ==, 1);
        g_assert_cmpfloat_with_epsilon(orbit->points[0].momentum, -0.076740782853, 1e-11);
    }
    const Orbit *chain = find_default_orbit(1, -0.7, 1.15, 0);
    g_assert_cmpint(chain->period, ==, 2);
    g_assert_cmpfloat_with_epsilon(chain->trace, 1.110685, 1e-6);
}

static void test_least_period(void)
{
    g_assert_cmpint(find_default_orbit(1, 0.001, -0.957, 6)->period, ==, 1);
    g_assert_cmpint(find_default_orbit(1, -0.748, 1.216, 4)->period, ==, 2);
}

static void test_no_orbit(void)
{
    Model model = model_default();
    g_assert_null(find_orbit(&model, (OrbitQuery){4.5, {1, 1}, 0, 1e-4}));
    g_assert_null(find_orbit(&model, (OrbitQuery){1, {-0.748, 1.216}, 1, 0}));
}

static void test_errors(void)
{
    static const OrbitQuery QUERIES[] = {
        {0, {0, 0}, 0, 0},    {1, {0, 3}, 0, 0},  {1, {NAN, 0}, 0, 0},
        {1, {0, 0}, 5001, 0}, {1, {0, 0}, -1, 0}, {1, {0, 0}, 0, NAN},
    };
    Model model = model_default();
    for (size_t i = 0; i < G_N_ELEMENTS(QUERIES); i++) {
        PendulumError error = {""};
        g_assert_null(orbit_search_new(&model, &QUERIES[i], &error));
        g_assert_cmpstr(error.message, !=, "");
    }
}

static void check_kind(const Orbit *orbit, OrbitMotion motion, int upper, int lower)
{
    OrbitKind kind = orbit_kind(orbit);
    g_assert_cmpint(kind.motion, ==, motion);
    g_assert_cmpint(kind.upper, ==, upper);
    g_assert_cmpint(kind.lower, ==, lower);
}

static void test_kinds(void)
{
    check_kind(find_default_orbit(0.01, 0, 0.18, 1), ORBIT_SWING_IN_PHASE, 0, 0);
    check_kind(find_default_orbit(4, 0, 3.243, 1), ORBIT_SWING_IN_PHASE, 0, 0);
    check_kind(find_default_orbit(0.01, 0, -0.08, 1), ORBIT_SWING_IN_ANTIPHASE, 0, 0);
    check_kind(find_default_orbit(1.5, 0, -1.29, 1), ORBIT_SWING_IN_ANTIPHASE, 0, 0);
    check_kind(find_default_orbit(5, 0, -0.414, 1), ORBIT_LOWER_ROTATION, 0, 1);
    check_kind(find_default_orbit(60, M_PI, 13.1, 1), ORBIT_UPPER_ROTATION, 1, 0);
    check_kind(find_default_orbit(60, 0, 14.7, 1), ORBIT_CO_ROTATION, 1, 1);
    check_kind(find_default_orbit(9.7, M_PI, -2.617, 2), ORBIT_COUNTER_ROTATION, 1, 2);
}

static void check_jacobian(const Model *model, const Orbit *orbit)
{
    const double nudge = 1e-6;
    double jacobian[2][2];
    for (int column = 0; column < 2; column++) {
        PendulumPoint ends[2];
        for (int side = 0; side < 2; side++) {
            PendulumPoint point = orbit->points[0];
            *(column == 0 ? &point.angle : &point.momentum) += side ? nudge : -nudge;
            ends[side] = find_image(model, orbit->energy, point, orbit->period);
        }
        jacobian[0][column] = (ends[1].angle - ends[0].angle) / (2 * nudge);
        jacobian[1][column] = (ends[1].momentum - ends[0].momentum) / (2 * nudge);
    }
    g_assert_cmpfloat_with_epsilon(orbit->trace, jacobian[0][0] + jacobian[1][1], 1e-6);
    g_assert_cmpfloat_with_epsilon(orbit->trace, 2 * cos(2 * M_PI * orbit->rotation), 1e-12);
    /* In a clockwise turn of less than a half, a point above the orbit moves to the right. */
    g_assert_cmpint(jacobian[0][1] > 0, ==, orbit->rotation < 0.5);
}

static void test_other_models(void)
{
    for (int section = 0; section < 2; section++) {
        Model model = {2, 0.7, 0.8, 1.3, 9.81, (PendulumSection)section};
        const Orbit *orbit = find_orbit(&model, (OrbitQuery){2, {0.03, -0.5}, 0, 0});
        g_assert_nonnull(orbit);
        g_assert_true(orbit_is_stable(orbit));
        check_closes(&model, orbit);
        check_jacobian(&model, orbit);
    }
    Model model = model_default();
    const Orbit *aside = find_default_orbit(1.5, -0.33, -1.25, 1);
    check_jacobian(&model, aside);
}

static void test_units_do_not_matter(void)
{
    /* The units of energy, momentum and time are 1e-4, 1e-10 and 1e-6. */
    Model model = {1e-4, 1e-4, 1e-6, 1e-6, 1e6, PENDULUM_SECTION_THETA2};
    const Orbit *orbit = find_orbit(&model, (OrbitQuery){1e-4, {-0.74, 1.2e-10}, 0, 0});
    g_assert_nonnull(orbit);
    g_assert_cmpfloat_with_epsilon(orbit->duration * 1e6, 8.3706507435, 1e-9);
}

/* The reference trace of an orbit on the edge comes from the map's own singular coordinates. */
static void test_guesses(gconstpointer name)
{
    g_autoptr(Table) table = table_read(name);
    for (size_t row = 0; row < table_rows(table); row++) {
        Model model = model_default();
        model.length2 = table_number(table, row, "length2");
        model.section = model.length2 == 1 ? PENDULUM_SECTION_THETA2 : PENDULUM_SECTION_THETA1;
        OrbitQuery query = {
            table_number(table, row, "energy"),
            {table_number(table, row, "guess_angle"), table_number(table, row, "guess_momentum")}};
        clock_t start = clock();
        const Orbit *orbit = find_orbit(&model, query);
        g_assert_nonnull(orbit);
        g_test_message("period %d: %.0f ms", orbit->period,
                       1000.0 * (double)(clock() - start) / CLOCKS_PER_SEC);
        PendulumPoint point = {table_number(table, row, "angle"),
                               table_number(table, row, "momentum")};
        g_assert_cmpint(orbit->period, ==, table_number(table, row, "period"));
        g_assert_cmpfloat(find_distance(orbit->points[0], point), <, 1e-10);
        g_assert_cmpfloat_with_epsilon(orbit->duration / table_number(table, row, "time"), 1,
                                       1e-10);
        g_assert_cmpfloat_with_epsilon(orbit->trace, table_number(table, row, "trace"), 1e-6);
    }
}

static void test_innermost_island_wins(void)
{
    Model model = model_default();
    const Orbit *orbit = find_default_orbit(1, 0.48108, 1.0917, 0);
    int factors[ORBIT_MAX_ANCESTORS + 1];
    g_assert_cmpint(orbit_descent(orbit, factors), ==, 3);
    g_assert_cmpmem(factors, 3 * sizeof(int), ((int[]){9, 21, 3}), 3 * sizeof(int));
    g_assert_true(orbit_is_stable(orbit));
    check_closes(&model, orbit);

    g_assert_cmpint(find_default_orbit(1, 0.48108, 1.0917, 189)->period, ==, 189);
}

/* Without gravity a turned orbit is an orbit too, so every trace is 2. */
static void test_marginal_orbits_are_not_unstable(void)
{
    Model model = model_default();
    model.gravity = 0;
    static const OrbitQuery QUERIES[] = {
        {1, {0.5, 0.5}, 1}, {1, {1, -0.5}, 2, 0.1}, {7, {-2, 1}, 3, 0.1}, {1, {0.3, 1}, 5, 0.1}};
    for (size_t i = 0; i < G_N_ELEMENTS(QUERIES); i++) {
        const Orbit *orbit = find_orbit(&model, QUERIES[i]);
        g_assert_nonnull(orbit);
        g_assert_true(orbit_is_stable(orbit) && orbit_is_marginal(orbit));
        check_closes(&model, orbit);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/orbit/reference", NULL, test_reference);
    g_test_add_data_func("/orbit/reference-with-period", "", test_reference);
    g_test_add_func("/orbit/far-from-the-centre", test_far_from_the_centre);
    g_test_add_func("/orbit/least-period", test_least_period);
    g_test_add_func("/orbit/no-orbit", test_no_orbit);
    g_test_add_func("/orbit/errors", test_errors);
    g_test_add_func("/orbit/kinds", test_kinds);
    g_test_add_func("/orbit/other-models", test_other_models);
    g_test_add_func("/orbit/units-do-not-matter", test_units_do_not_matter);
    g_test_add_data_func("/orbit/on-the-edge", "edge-orbits.csv", test_guesses);
    g_test_add_data_func("/orbit/long", "long-orbits.csv", test_guesses);
    g_test_add_func("/orbit/innermost-island-wins", test_innermost_island_wins);
    g_test_add_func("/orbit/marginal", test_marginal_orbits_are_not_unstable);
    return g_test_run();
}
