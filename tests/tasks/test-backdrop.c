/* The probes behind the backdrop, against the integrator. */
#include "tasks/backdrop.h"
#include "tasks/fill/sea.h"

enum {
    CHECKED_CURVES = 8,
    CHECKED_CROSSINGS = 2000,
};

static MapPart part_around(Model model, double energy, PendulumPoint middle, double zoom)
{
    PendulumPoint half = map_part_whole(&model, energy).high;
    return (MapPart){model,
                     energy,
                     {middle.angle - half.angle / zoom, middle.momentum - half.momentum / zoom},
                     {middle.angle + half.angle / zoom, middle.momentum + half.momentum / zoom}};
}

static Probes *explore(const MapPart *part, ProbePass pass)
{
    Probes *probes = probes_new(part, 4, 256);
    probes_begin_pass(probes, pass);
    while (probes_advance(probes))
        continue;
    return probes;
}

/* Returns the number of hits that it has compared. */
static guint check_curves(const Probes *probes, size_t crossings)
{
    const MapPart *part = probes_get_part(probes);
    const Probe *curves[CHECKED_CURVES];
    MotionRun runs[CHECKED_CURVES];
    guint count = 0, compared = 0;
    for (guint i = 0; i < probes_count(probes) && count < CHECKED_CURVES; i++) {
        if ((curves[count] = probes_get(probes, i))->verdict != VERDICT_REGULAR)
            continue;
        runs[count] = motion_run_default(motion_new_on_section(
            &part->model, &(PendulumIntegrator){0}, part->energy, curves[count]->start, NULL));
        runs[count].crossings = g_new(PendulumCrossing, crossings);
        runs[count++].capacity = crossings;
    }
    g_assert_cmpuint(count, ==, CHECKED_CURVES);
    motion_advance(runs, count);

    for (guint i = 0; i < count; i++) {
        for (guint j = 1; j < curves[i]->hits->len; j++) {
            const Hit *hit = probe_hit(curves[i], j);
            g_assert_true(map_part_shows(part, hit->point));
            g_assert_cmpuint(hit->crossing, >, hit[-1].crossing);
            if (hit->crossing > crossings)
                continue;
            const PendulumCrossing *exact = &runs[i].crossings[hit->crossing - 1];
            /* Shear turns a steady drift into a phase error that grows as n². */
            double share = pow(fmax((double)hit->crossing / CHECKED_CROSSINGS, 1), 2) / 800;
            g_assert_cmpfloat_with_epsilon(hit->point.angle, exact->angle,
                                           (part->high.angle - part->low.angle) * share);
            g_assert_cmpfloat_with_epsilon(hit->point.momentum, exact->momentum,
                                           (part->high.momentum - part->low.momentum) * share);
            compared++;
        }
        motion_free(runs[i].data);
        g_free(runs[i].crossings);
    }
    return compared;
}

static void test_island_of_period_189(void)
{
    const PendulumPoint centre = {0.48092022325438555, 1.091357884852729};
    MapPart part = part_around(model_default(), 1, centre, 3000);
    g_autoptr(Probes) probes = explore(&part, PASS_COARSE);
    g_assert_cmpuint(check_curves(probes, CHECKED_CROSSINGS), >=, 50);
    g_assert_cmpuint(probes_count_points(probes, VERDICT_REGULAR), >, 10000);

    g_autoptr(Sea) sea = sea_new(probes, 256);
    g_assert_false(sea_holds(sea, centre));
    g_assert_true(sea_holds(sea, map_part_point(&part, 0.5, 0.1)));
    g_assert_true(sea_holds(sea, map_part_point(&part, 0.8, 0.9)));
}

/* These curves return once in thousands of crossings, so nearly all their hits come from arcs. */
static void test_curves_that_seldom_return(void)
{
    Model model = {2, 2, 0.5, 0.5, 9.81};
    MapPart part = part_around(model, 9.81, (PendulumPoint){0.1, -1.8}, 1000);
    g_autoptr(Probes) probes = explore(&part, PASS_COARSE);
    g_assert_cmpuint(check_curves(probes, 30000), >=, 40);
    g_assert_cmpuint(probes_count_points(probes, VERDICT_CHAOTIC), ==, 0);

    double crossings = 0;
    for (guint i = 0; i < probes_count(probes); i++)
        crossings += (double)probes_get(probes, i)->crossings;
    g_assert_cmpfloat(crossings, >, 500 * probes_work(probes));
}

static void test_no_false_chaos(void)
{
    const MapPart parts[] = {
        map_part_whole(&(Model){1, 1, 1, 1, 0}, 1),
        part_around(model_default(), 1, (PendulumPoint){0, -0.957753088}, 1e6),
    };
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        g_autoptr(Probes) probes = explore(&parts[i], PASS_COARSE);
        g_assert_cmpuint(probes_count_points(probes, VERDICT_REGULAR) +
                             probes_count_points(probes, VERDICT_UNDECIDED),
                         >, 1000);
        g_assert_cmpuint(probes_count_points(probes, VERDICT_CHAOTIC), ==, 0);
    }
}

static void test_open_sea_is_sand_at_any_depth(void)
{
    MapPart part = part_around(model_default(), 4.5, (PendulumPoint){0.5, 1}, MAP_MOST_ZOOM);
    g_autoptr(Probes) probes = explore(&part, PASS_COARSE);
    g_assert_cmpuint(probes_count_points(probes, VERDICT_REGULAR), ==, 0);
    g_autoptr(Sea) sea = sea_new(probes, 256);
    g_autoptr(GArray) sand = g_array_new(FALSE, FALSE, sizeof(PendulumPoint));
    sea_scatter(sea, 20000, sand);
    g_assert_cmpuint(sand->len, >, 19000);
}

/* The kernel is chosen once in a process, so the portable one runs in another. */
static void test_same_for_every_kernel(void)
{
    MapPart part = part_around(model_default(), 1, (PendulumPoint){0.4786, 1.0978}, 3000);
    g_autoptr(Probes) probes = explore(&part, PASS_COARSE);
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    for (guint i = 0; i < probes_count(probes); i++) {
        const GArray *hits = probes_get(probes, i)->hits;
        g_checksum_update(sum, (const guchar *)hits->data, (gssize)(hits->len * sizeof(Hit)));
    }
    const char *digest = g_checksum_get_string(sum);
    if (g_test_subprocess()) {
        g_assert_cmpstr(pendulum_kernel_name(), ==, "scalar");
        g_assert_cmpstr(digest, ==, g_getenv("EXPECTED_DIGEST"));
        return;
    }
    g_assert_cmpuint(probes_count_points(probes, VERDICT_REGULAR), >, 5000);
    g_setenv("EXPECTED_DIGEST", digest, TRUE);
    g_setenv("PENDULUM_KERNEL", "scalar", TRUE);
    g_test_trap_subprocess(NULL, 0, G_TEST_SUBPROCESS_INHERIT_STDERR);
    g_test_trap_assert_passed();
}

static BackdropLayer *make_grid(Viewport extent, int across)
{
    BackdropLayer *layer = backdrop_layer_new(&(PendulumRegion){0}, &extent, FALSE);
    for (int i = 0; i < across * across; i++) {
        int column = i / across, row = i % across;
        PendulumPoint point = {extent.x_min +
                                   (column + 0.5) / across * (extent.x_max - extent.x_min),
                               extent.y_min + (row + 0.5) / across * (extent.y_max - extent.y_min)};
        backdrop_layer_add(layer, point, VERDICT_REGULAR);
    }
    return layer;
}

static void test_old_picture_stays_until_outdone(void)
{
    g_autoptr(BackdropLayer) older = make_grid((Viewport){0, 4, 0, 4}, 40);
    g_autoptr(BackdropLayer) sparse = make_grid((Viewport){1, 3, 1, 3}, 10);
    g_autoptr(BackdropLayer) dense = make_grid((Viewport){1, 3, 1, 3}, 30);
    g_autoptr(BackdropLayer) shifted = make_grid((Viewport){2, 6, 0, 4}, 10);
    g_autoptr(BackdropLayer) kept = backdrop_layer_succeed(older, sparse);
    g_autoptr(BackdropLayer) replaced = backdrop_layer_succeed(older, dense);
    g_autoptr(BackdropLayer) joined = backdrop_layer_succeed(older, shifted);
    g_assert_true(kept == older);
    g_assert_true(replaced == dense);
    g_assert_cmpuint(backdrop_layer_count_points(joined), ==, 800 + 50);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/backdrop/island", test_island_of_period_189);
    g_test_add_func("/backdrop/arcs", test_curves_that_seldom_return);
    g_test_add_func("/backdrop/no-false-chaos", test_no_false_chaos);
    g_test_add_func("/backdrop/open-sea", test_open_sea_is_sand_at_any_depth);
    g_test_add_func("/backdrop/old-picture", test_old_picture_stays_until_outdone);
    g_test_add_func("/backdrop/kernels", test_same_for_every_kernel);
    return g_test_run();
}
