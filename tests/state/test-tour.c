/* Confirms everything that the tour claims about its motions. */
#include "app/state/tour/tour.h"
#include "core/analysis/lyapunov.h"
#include "core/analysis/orbit-search.h"
#include "core/methods/motion.h"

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

static void confirm_orbit(double energy, const DpTourExample *example)
{
    Model model = model_default();
    OrbitSearch *search =
        orbit_search_new(&model, &(OrbitQuery){energy, example->point, example->period}, NULL);
    g_assert_nonnull(search);
    while (orbit_search_work(search))
        ;
    const Orbit *orbit = orbit_search_result(search);
    g_assert_nonnull(orbit);
    g_assert_cmpfloat(fabs(pendulum_wrap_angle(orbit->points[0].angle - example->point.angle)), <,
                      1e-6);
    g_assert_cmpfloat_with_epsilon(orbit->points[0].momentum, example->point.momentum,
                                   1e-6 * sqrt(energy));
    g_assert_cmpint(orbit->period, ==, example->period);
    g_assert_cmpint(orbit_is_stable(orbit), ==, example->kind == DP_EXAMPLE_STABLE);
    g_assert_cmpint(orbit->turns1, ==, example->turns1);
    g_assert_cmpint(orbit->turns2, ==, example->turns2);
    orbit_search_free(search);
}

static void confirm_verdict(double energy, const DpTourExample *example)
{
    Model model = model_default();
    PendulumState start;
    g_assert_true(model_section_state(&model, energy, example->point, &start, NULL));
    LyapunovSet *batch = lyapunov_set_new(&model, &start, 1, NULL, NULL);
    while (lyapunov_set_work(batch))
        ;
    g_assert_cmpint(lyapunov_set_results(batch)->verdict, ==,
                    example->kind == DP_EXAMPLE_CHAOTIC ? VERDICT_CHAOTIC : VERDICT_REGULAR);
    lyapunov_set_free(batch);
}

/* The centre of an island comes back to its place after each period, and never in between. */
static void confirm_island(double energy, const DpTourExample *example)
{
    Model model = model_default();
    const Viewport near = viewport_zoom(&example->view, example->point, 100);
    g_assert_true(viewport_contains(&example->view, example->point));
    MotionRun run = motion_run_default(
        motion_new_on_section(&model, &(PendulumIntegrator){0}, energy, example->point, NULL));
    run.capacity = 3 * (size_t)example->period;
    g_autofree PendulumCrossing *crossings = run.crossings = g_new(PendulumCrossing, run.capacity);
    motion_advance(&run, 1);
    motion_free(run.data);
    g_assert_cmpuint(run.found, ==, run.capacity);
    for (size_t i = 0; i < run.found; i++) {
        PendulumPoint point = {crossings[i].angle, crossings[i].momentum};
        g_assert_cmpint(viewport_contains(&near, point), ==, (i + 1) % example->period == 0);
    }
}

static void test_claims(void)
{
    g_autoptr(GPtrArray) steps = read_tour();
    g_assert_cmpuint(steps->len, >, 20);
    for (guint i = 0; i < steps->len; i++) {
        const DpTourStep *step = g_ptr_array_index(steps, i);
        g_assert_true(step->examples->len > 0 || step->goal != DP_GOAL_NONE);
        for (guint j = 0; j < step->examples->len; j++) {
            const DpTourExample *example = &g_array_index(step->examples, DpTourExample, j);
            g_test_message("%s at E = %g", example->label, example->energy);
            if (example->has_view)
                confirm_island(example->energy, example);
            else
                (example->period > 0 ? confirm_orbit : confirm_verdict)(example->energy, example);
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
