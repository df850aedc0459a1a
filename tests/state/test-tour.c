/* Confirms everything that the tour claims about its motions. */
#include "app/state/tour/tour.h"
#include "core/analysis/lyapunov.h"

#include <math.h>

static GPtrArray *read_tour(void)
{
    g_autofree char *path = g_test_build_filename(G_TEST_DIST, "../data/tour/tour.ini", NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, &error);
    g_assert_no_error(error);
    g_autoptr(GBytes) bytes = g_mapped_file_get_bytes(file);
    GPtrArray *steps = dp_tour_parse(bytes, &error);
    g_assert_no_error(error);
    return steps;
}

static void confirm_orbit(double energy, const DpSight *sight)
{
    Model model = model_default();
    OrbitSearch *search =
        orbit_search_new(&model, &(OrbitQuery){energy, sight->point, sight->period}, NULL);
    g_assert_nonnull(search);
    while (orbit_search_work(search))
        ;
    const Orbit *orbit = orbit_search_result(search);
    g_assert_nonnull(orbit);
    g_assert_cmpfloat(fabs(pendulum_wrap_angle(orbit->points[0].angle - sight->point.angle)), <,
                      1e-6);
    g_assert_cmpfloat_with_epsilon(orbit->points[0].momentum, sight->point.momentum,
                                   1e-6 * sqrt(energy));
    g_assert_cmpint(orbit->period, ==, sight->period);
    g_assert_cmpint(orbit_is_stable(orbit), ==, sight->kind == DP_SIGHT_STABLE);
    g_assert_cmpint(orbit->turns1, ==, sight->turns1);
    g_assert_cmpint(orbit->turns2, ==, sight->turns2);
    orbit_search_free(search);
}

static void confirm_verdict(double energy, const DpSight *sight)
{
    Model model = model_default();
    PendulumState start;
    g_assert_true(model_section_state(&model, energy, sight->point, &start, NULL));
    LyapunovBatch *batch = lyapunov_batch_new(&model, &start, 1, NULL, NULL);
    while (lyapunov_batch_work(batch))
        ;
    g_assert_cmpint(lyapunov_batch_results(batch)->verdict, ==,
                    sight->kind == DP_SIGHT_CHAOTIC ? LYAPUNOV_CHAOTIC : LYAPUNOV_REGULAR);
    lyapunov_batch_free(batch);
}

static void test_claims(void)
{
    g_autoptr(GPtrArray) steps = read_tour();
    g_assert_cmpuint(steps->len, >, 20);
    for (guint i = 0; i < steps->len; i++) {
        const DpTourStep *step = g_ptr_array_index(steps, i);
        g_assert_true(step->sights->len > 0 || step->goal != DP_GOAL_NONE);
        for (guint j = 0; j < step->sights->len; j++) {
            const DpSight *sight = &g_array_index(step->sights, DpSight, j);
            g_test_message("%s at E = %g", sight->label, step->energy);
            (sight->period > 0 ? confirm_orbit : confirm_verdict)(step->energy, sight);
        }
    }
}

static void test_incomplete_step_is_named(void)
{
    static const char text[] = "[first]\nTitle=A\nText=B\n";
    g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));
    g_autoptr(GError) error = NULL;
    g_assert_null(dp_tour_parse(bytes, &error));
    g_assert_nonnull(strstr(error->message, "[first]"));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/tour/claims", test_claims);
    g_test_add_func("/tour/incomplete", test_incomplete_step_is_named);
    return g_test_run();
}
