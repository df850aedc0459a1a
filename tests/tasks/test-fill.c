#include "../core/table.h"
#include "base/failure.h"
#include "core/analysis/lyapunov.h"
#include "tasks/fill/fill.h"

#include <math.h>

enum {
    STARTS = 60,
    CROSSINGS = 240
};

typedef struct {
    double energy;
    size_t period;
    PendulumPoint centre;
} Island;

static void choose(const Model *model, double energy, FillStart *starts, size_t count)
{
    MapPart whole = map_part_whole(model, energy);
    fill_choose_starts(&whole, starts, count);
}

static void trace(const Model *model, double energy, PendulumPoint start,
                  PendulumCrossing *crossings)
{
    g_autoptr(Motion) data =
        motion_new_on_section(model, &(PendulumIntegrator){0}, energy, start, NULL);
    g_assert_nonnull(data);
    MotionRun run = motion_run_default(data);
    run.crossings = crossings;
    run.capacity = CROSSINGS;
    motion_advance(&run, 1);
    g_assert_cmpuint(run.found, ==, CROSSINGS);
}

/* Every `period`th crossing from `first` stays near the centre, and they lie on all sides of it. */
static gboolean rings(const PendulumCrossing *crossings, size_t first, const Island *island,
                      int side)
{
    Model model = model_default();
    PendulumPoint size = map_part_whole(&model, island->energy).high;
    double reach = island->period == 1 ? 0.3 : 0.2;
    guint quadrants = 0;
    for (size_t i = first; i < CROSSINGS; i += island->period) {
        double x = pendulum_wrap_angle(side * crossings[i].angle - island->centre.angle);
        double y = crossings[i].momentum - island->centre.momentum;
        if (fabs(x) > reach * size.angle || fabs(y) > reach * size.momentum)
            return FALSE;
        quadrants |= (x > 0 ? 1 : 2) | (y > 0 ? 4 : 8);
    }
    return quadrants == 15;
}

static gboolean is_shown(PendulumCrossing (*curves)[CROSSINGS], const Island *island)
{
    for (size_t i = 0; i < STARTS; i++) {
        for (size_t first = 0; first < island->period; first++) {
            if (rings(curves[i], first, island, 1) || rings(curves[i], first, island, -1))
                return TRUE;
        }
    }
    return FALSE;
}

static void check_islands(const Table *orbits, double energy)
{
    static PendulumCrossing curves[STARTS][CROSSINGS];
    Model model = model_default();
    FillStart starts[STARTS];
    choose(&model, energy, starts, STARTS);
    for (size_t i = 0; i < STARTS; i++)
        trace(&model, energy, starts[i].point, curves[i]);

    guint listed = 0;
    for (size_t row = 0; row < table_rows(orbits); row++) {
        Island island = {table_number(orbits, row, "energy"),
                         (size_t)table_number(orbits, row, "period"),
                         {table_number(orbits, row, "theta1"), table_number(orbits, row, "L1")}};
        listed += island.energy == energy;
        if (island.energy == energy && !is_shown(curves, &island)) {
            g_test_message("no curve around (%g, %g) at energy %g", island.centre.angle,
                           island.centre.momentum, energy);
            g_test_fail();
        }
    }
    g_assert_cmpuint(listed, >=, 3);
}

static void test_islands(void)
{
    static const double ENERGIES[] = {0.8, 1.2, 2.3, 9.7, 13};
    g_autoptr(Table) orbits = table_read("periodic.csv");
    for (size_t i = 0; i < G_N_ELEMENTS(ENERGIES); i++)
        check_islands(orbits, ENERGIES[i]);
}

/* At this energy the sea is nearly all of the map, and no island spans half of its height. */
static void test_sea_is_drawn_a_few_times(void)
{
    Model model = model_default();
    FillStart starts[STARTS];
    choose(&model, 2.3, starts, STARTS);

    guint seas = 0, marked = 0;
    for (size_t i = 0; i < STARTS; i++) {
        PendulumCrossing crossings[CROSSINGS];
        trace(&model, 2.3, starts[i].point, crossings);
        double farthest = 0;
        for (size_t n = 0; n < CROSSINGS; n++)
            farthest = fmax(farthest, fabs(crossings[n].momentum - starts[i].point.momentum));
        /* Not the other way round: a chaotic start may cling to an island for long. */
        g_assert_true(farthest <= 2 || starts[i].verdict == VERDICT_CHAOTIC);
        seas += farthest > 2;
        marked += starts[i].verdict == VERDICT_CHAOTIC;
    }
    g_assert_cmpuint(marked, <=, STARTS / 4);
    g_assert_cmpuint(seas, >=, 2);
    g_assert_cmpuint(seas, <=, STARTS / 4);
}

static int compare_points(const void *a, const void *b)
{
    PendulumPoint p = ((const FillStart *)a)->point, q = ((const FillStart *)b)->point;
    if (p.angle != q.angle)
        return p.angle < q.angle ? -1 : 1;
    return (p.momentum > q.momentum) - (p.momentum < q.momentum);
}

static void test_any_count_and_model(void)
{
    static const struct {
        Model model;
        double energy;
        size_t count;
    } CASES[] = {
        {{1, 1, 1, 1, 1}, 1e-12, 1},
        {{1, 1, 1, 1, 1}, 4.5, 20000},
        {{1, 1, 1, 1, 0}, 1e9, 700},
        {{3, 0.2, 0.01, 0.03, 9.81, PENDULUM_SECTION_THETA1}, 0.3, 25},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autofree FillStart *starts = g_new0(FillStart, CASES[i].count);
        choose(&CASES[i].model, CASES[i].energy, starts, CASES[i].count);
        qsort(starts, CASES[i].count, sizeof *starts, compare_points);
        PendulumRegion region = model_region(&CASES[i].model, CASES[i].energy);
        for (size_t n = 0; n < CASES[i].count; n++) {
            g_assert_true(pendulum_region_contains(&region, starts[n].point));
            g_assert_true(n == 0 || compare_points(&starts[n - 1], &starts[n]) != 0);
        }
    }
}

static void test_bad_input(void)
{
    Model model = model_default();
    const double energies[] = {0, -1, NAN, 1e10};
    for (size_t i = 0; i < G_N_ELEMENTS(energies); i++) {
        g_autoptr(GError) error = NULL;
        MapPart part = {model, energies[i], {-1, -1}, {1, 1}};
        g_assert_false(map_part_check(&part, "it", &error));
        g_assert_error(error, FAILURE, FAILURE_BAD_INPUT);
    }
}

static void test_verdicts_are_those_of_lyapunov(void)
{
    static const struct {
        Model model;
        double energy;
        size_t count;
    } CASES[] = {
        {{1, 1, 1, 1, 1}, 1.2, 50},
        {{1, 1, 1, 0.1, 1}, 1.05, 40},
        {{1, 1, 1, 1, 0}, 1, 30},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        const Model *model = &CASES[i].model;
        FillStart starts[STARTS];
        PendulumState states[STARTS];
        choose(model, CASES[i].energy, starts, CASES[i].count);
        for (size_t n = 0; n < CASES[i].count; n++)
            model_section_state(model, CASES[i].energy, starts[n].point, &states[n], NULL);
        LyapunovSet *set = lyapunov_set_new(model, states, CASES[i].count, NULL, NULL);
        while (lyapunov_set_work(set))
            continue;
        for (size_t n = 0; n < CASES[i].count; n++) {
            g_assert_cmpint(starts[n].verdict, ==, lyapunov_set_results(set)[n].verdict);
            g_assert_cmpint(starts[n].verdict, !=, VERDICT_UNDECIDED);
            g_assert_true(model->gravity > 0 || starts[n].verdict == VERDICT_REGULAR);
        }
        lyapunov_set_free(set);
    }
}

/* At 3,000 times, a curve of the island of period 189 is in view once in so many crossings. */
static void test_magnified(void)
{
    MapPart part = {model_default(), 1, {0.480581, 1.090743}, {0.481279, 1.092077}, TRUE};
    g_autoptr(Fill) fill = fill_new(&part, STARTS);
    while (fill_work(fill))
        continue;
    size_t count, crossings = 0;
    const FillStart *starts = fill_get_starts(fill, &count);
    g_assert_cmpuint(count, >=, 12);
    for (size_t i = 0; i < count; i++) {
        g_assert_true(map_part_shows(&part, starts[i].point));
        g_assert_cmpint(starts[i].verdict, ==, VERDICT_REGULAR);
        g_assert_cmpuint(starts[i].crossings, >=, 189 * 25);
        crossings += starts[i].crossings;
    }
    g_assert_cmpuint(crossings, <=, 400000);
}

static void test_parts(void)
{
    Model model = model_default();
    const MapPart outside[] = {{model, 1, {2, 0}, {3, 1}, TRUE},
                               {model, 1, {1, 1.9}, {1.1, 2}, TRUE},
                               map_part_whole(&model, 0)};
    size_t count;
    for (size_t i = 0; i < G_N_ELEMENTS(outside); i++) {
        g_autoptr(Fill) fill = fill_new(&outside[i], STARTS);
        while (fill_work(fill))
            continue;
        fill_get_starts(fill, &count);
        g_assert_cmpuint(count, ==, 0);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/fill/sea", test_sea_is_drawn_a_few_times);
    g_test_add_func("/fill/any-count-and-model", test_any_count_and_model);
    g_test_add_func("/fill/bad-input", test_bad_input);
    g_test_add_func("/fill/verdicts", test_verdicts_are_those_of_lyapunov);
    g_test_add_func("/fill/magnified", test_magnified);
    g_test_add_func("/fill/parts", test_parts);
    g_test_add_func("/fill/islands", test_islands);
    return g_test_run();
}
