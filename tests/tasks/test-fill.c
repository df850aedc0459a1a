#include "../core/table.h"
#include "base/failure.h"
#include "tasks/fill/fill.h"
#include "tasks/fill/probes.h"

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
    g_assert_true(fill_choose_starts(&model, energy, starts, STARTS, NULL));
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
    g_assert_true(fill_choose_starts(&model, 2.3, starts, STARTS, NULL));

    guint seas = 0, marked = 0;
    for (size_t i = 0; i < STARTS; i++) {
        PendulumCrossing crossings[CROSSINGS];
        trace(&model, 2.3, starts[i].point, crossings);
        double farthest = 0;
        for (size_t n = 0; n < CROSSINGS; n++)
            farthest = fmax(farthest, fabs(crossings[n].momentum - starts[i].point.momentum));
        /* Not the other way round: a chaotic start may cling to an island for long. */
        g_assert_true(farthest <= 2 || starts[i].chaotic);
        seas += farthest > 2;
        marked += starts[i].chaotic;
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
        g_assert_true(
            fill_choose_starts(&CASES[i].model, CASES[i].energy, starts, CASES[i].count, NULL));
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
        g_assert_false(fill_choose_starts(&model, energies[i], &(FillStart){0}, 1, &error));
        g_assert_error(error, FAILURE, FAILURE_BAD_INPUT);
    }
}

static Probes *explore(double energy, guint passes)
{
    Model model = model_default();
    MapPart whole = map_part_whole(&model, energy);
    Probes *probes = probes_new(&whole, 3);
    while (probes_count_passes(probes) < passes)
        probes_advance(probes);
    return probes;
}

/* Only the probes use a kernel. That is chosen once in a process, so the portable one runs in
 * another. */
static void test_same_for_every_kernel(void)
{
    g_autoptr(Probes) probes = explore(1.2, 1);
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    for (guint i = 0; i < probes_count(probes); i++) {
        const Probe *probe = probes_get(probes, i);
        g_checksum_update(sum, (const guchar *)probe->first_points, sizeof probe->first_points);
    }
    const char *digest = g_checksum_get_string(sum);
    if (g_test_subprocess()) {
        g_assert_cmpstr(pendulum_kernel_name(), ==, "scalar");
        g_assert_cmpstr(digest, ==, g_getenv("EXPECTED_DIGEST"));
        return;
    }
    g_setenv("EXPECTED_DIGEST", digest, TRUE);
    g_setenv("PENDULUM_KERNEL", "scalar", TRUE);
    g_test_trap_subprocess(NULL, 0, G_TEST_SUBPROCESS_INHERIT_STDERR);
    g_test_trap_assert_passed();
}

static double chaotic_share(double energy)
{
    g_autoptr(Probes) probes = explore(energy, 2);
    double all = 0, chaotic = 0;
    for (guint i = 0; i < probes_count(probes); i++) {
        const Probe *probe = probes_get(probes, i);
        all += (double)series_count(probe->hits);
        chaotic += probe->chaotic ? (double)series_count(probe->hits) : 0;
    }
    return chaotic / all;
}

static void test_twins_tell_chaos(void)
{
    g_assert_cmpfloat(chaotic_share(0.01), <, 0.03);
    g_assert_cmpfloat(chaotic_share(4.5), >, 0.97);
    g_assert_cmpfloat(chaotic_share(64000), <, 0.05);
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
        while (fill_advance(fill))
            continue;
        fill_get_starts(fill, &count);
        g_assert_cmpuint(count, ==, 0);
    }

    /* Magnified a million times, the centre of an island is still ringed by regular curves. */
    MapPart tiny = {model, 1, {-1e-6, -0.957754088}, {1e-6, -0.957752088}, TRUE};
    g_autoptr(Probes) probes = probes_new(&tiny, 3);
    while (probes_count_passes(probes) == 0)
        probes_advance(probes);
    g_assert_cmpuint(probes_count(probes), >, 5);
    for (guint i = 0; i < probes_count(probes); i++) {
        g_assert_true(map_part_shows(&tiny, probes_get(probes, i)->start));
        g_assert_false(probes_get(probes, i)->chaotic);
    }
    g_assert_cmpuint(series_count(probes_get(probes, 0)->hits), >, 20);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/fill/sea", test_sea_is_drawn_a_few_times);
    g_test_add_func("/fill/any-count-and-model", test_any_count_and_model);
    g_test_add_func("/fill/bad-input", test_bad_input);
    g_test_add_func("/fill/twins", test_twins_tell_chaos);
    g_test_add_func("/fill/parts", test_parts);
    g_test_add_func("/fill/islands", test_islands);
    g_test_add_func("/fill/kernels", test_same_for_every_kernel);
    return g_test_run();
}
