/* Stable and unstable manifolds. */
#include "core/analysis/manifold.h"
#include "find.h"

#include <math.h>

static const double LENGTH = 4;

static Manifolds *grow(const Model *model, const Orbit *orbit)
{
    Manifolds *manifolds = manifolds_new(model, orbit, LENGTH, NULL);
    g_assert_nonnull(manifolds);
    for (double progress = 0; manifolds_work(manifolds); progress = manifolds_progress(manifolds))
        g_assert_cmpfloat(manifolds_progress(manifolds), >=, progress);
    g_assert_cmpfloat(manifolds_progress(manifolds), ==, 1);
    g_assert_cmpuint(manifolds_curve_count(manifolds), ==, 4 * (size_t)orbit->period);
    return manifolds;
}

/* How near a point comes to the orbit: forwards in time, or by way of the mirror, backwards. */
static double closest_approach(const Model *model, const Orbit *orbit, ManifoldKind kind,
                               PendulumPoint point, double enough)
{
    double sign = kind == MANIFOLD_STABLE ? 1 : -1;
    point.angle *= sign;
    double least = INFINITY;
    for (int i = 0; i < 200 && least >= enough; i++) {
        point = find_image(model, orbit->energy, point, 1);
        PendulumPoint seen = {sign * point.angle, point.momentum};
        for (int k = 0; k < orbit->period; k++)
            least = fmin(least, find_distance(seen, orbit->points[k]));
    }
    return least;
}

typedef struct {
    size_t breaks, seams;
    double length;
} Shape;

static void check_curve(const Model *model, const Orbit *orbit, ManifoldCurve curve, Shape *shape)
{
    PendulumRegion region = model_region(model, orbit->energy);
    double width = 2 * pendulum_region_max_angle(&region);
    double height = 2 * pendulum_region_max_momentum(&region, 0);
    for (size_t i = 1; i < curve.count; i++) {
        PendulumPoint from = curve.points[i - 1], to = curve.points[i];
        if (isnan(to.angle))
            (*(fabs(from.angle) == M_PI ? &shape->seams : &shape->breaks))++;
        if (isnan(from.angle) || isnan(to.angle))
            continue;
        double segment =
            hypot((to.angle - from.angle) / width, (to.momentum - from.momentum) / height);
        g_assert_cmpfloat(segment, <, 0.03);
        shape->length += segment;
        /* The points on the seam are interpolated. */
        if (i % 16 == 0 && fabs(to.angle) < M_PI)
            g_assert_cmpfloat(closest_approach(model, orbit, curve.kind, to, 1e-4), <, 1e-4);
    }
}

static Shape check_manifolds(const Model *model, const Orbit *orbit)
{
    Manifolds *manifolds = grow(model, orbit);
    Shape shape = {0};
    for (size_t i = 0; i < manifolds_curve_count(manifolds); i++) {
        ManifoldCurve curve = manifolds_curve(manifolds, i);
        g_assert_cmpuint(curve.count, >, 32);
        g_assert_cmpfloat(find_distance(curve.points[0], orbit->points[i / 4]), ==, 0);
        check_curve(model, orbit, curve, &shape);
    }
    g_assert_cmpfloat_with_epsilon(shape.length, 2 * LENGTH, 0.3);
    manifolds_free(manifolds);
    return shape;
}

static Shape check_default(double energy, double angle, double momentum, int period, double sign)
{
    Model model = model_default();
    const Orbit *orbit = find_default_orbit(energy, angle, momentum, period);
    g_assert_cmpint(orbit->period, ==, period);
    g_assert_cmpfloat(sign * orbit->trace, >, 2);
    return check_manifolds(&model, orbit);
}

static void test_figure_of_eight(void)
{
    g_assert_cmpuint(check_default(1.5, 0, -1.29, 1, 1).breaks, ==, 0);
}

static void test_negative_trace(void)
{
    g_assert_cmpuint(check_default(4.5, 0, -0.42, 1, -1).breaks, >, 0);
}

static void test_longer_period_across_the_seam(void)
{
    g_assert_cmpuint(check_default(60, M_PI, 2.5178, 5, 1).seams, >, 0);
}

static void test_other_section(void)
{
    Model model = model_default();
    const Orbit *orbit = find_default_orbit(4.5, 0, 3.4956, 1);
    PendulumState state;
    g_assert_true(model_section_state(&model, 4.5, orbit->points[0], &state, NULL));

    /* Both rods of this orbit hang down at once, so it starts on either section. */
    model.section = PENDULUM_SECTION_THETA1;
    OrbitQuery query = {4.5, {0, model_momenta(&model, &state).lower}, 1, 0};
    orbit = find_orbit(&model, query);
    g_assert_nonnull(orbit);
    g_assert_cmpfloat_with_epsilon(orbit->trace, 44.07142, 1e-5);
    check_manifolds(&model, orbit);
}

static void test_stable_orbit_is_rejected(void)
{
    Model model = model_default();
    const Orbit *orbit = find_default_orbit(1, 0, -0.96, 1);
    PendulumError error;
    g_assert_null(manifolds_new(&model, orbit, 0, &error));
    g_assert_true(g_str_has_prefix(error.message, "the trace is -0.18"));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/manifold/figure-of-eight", test_figure_of_eight);
    g_test_add_func("/manifold/negative-trace", test_negative_trace);
    g_test_add_func("/manifold/longer-period-across-the-seam", test_longer_period_across_the_seam);
    g_test_add_func("/manifold/other-section", test_other_section);
    g_test_add_func("/manifold/stable-orbit-is-rejected", test_stable_orbit_is_rejected);
    return g_test_run();
}
