/* Clouds in instalments, picking, and the choice of quality. */
#include "app/ui/gl/cloud.h"
#include "app/ui/gl/quality.h"

#include <math.h>

static const AxesBox BOX = {{"a", "b", "c"}, {1, 2, 3}};

/* A ring at this value of the third coordinate. */
static void add_ring(Scene *scene, size_t count, double depth)
{
    g_autoptr(Series) series = series_new();
    for (size_t i = 0; i < count; i++) {
        double turn = 2 * G_PI * (double)i / (double)count;
        series_append(series, &(PendulumCrossing){0, cos(turn), sin(turn), depth}, 1);
    }
    scene_add_layer(scene, &(SceneLayer){series, count, scene->layers->len});
}

static Scene *two_rings(void)
{
    Scene *scene = scene_new(&(Viewport){-1, 1, -1, 1}, "a", "b");
    add_ring(scene, 9000, 1);
    add_ring(scene, 1000, 2);
    return scene;
}

static int compare_vertices(gconstpointer a, gconstpointer b)
{
    return memcmp(a, b, sizeof(PointVertex));
}

static void test_instalments_make_the_whole(void)
{
    g_autoptr(Scene) scene = two_rings();
    scene->mirror = TRUE;
    const Cloud cloud = {scene, &BOX, .reversed = TRUE};
    g_autoptr(GArray) done = g_array_new(FALSE, TRUE, sizeof(size_t));
    g_autoptr(GArray) whole = g_array_new(FALSE, FALSE, sizeof(PointVertex));
    g_autoptr(GArray) parts = g_array_new(FALSE, FALSE, sizeof(PointVertex));
    g_assert_false(cloud_gather(&cloud, done, G_MAXSIZE, whole));
    g_assert_cmpuint(whole->len, ==, 40000);

    g_array_set_size(done, 0);
    g_assert_true(cloud_gather(&cloud, done, 5000, parts));
    g_assert_cmpuint(g_array_index(done, size_t, 0), ==, 1125);
    g_assert_cmpuint(g_array_index(done, size_t, 1), ==, 125);
    while (cloud_gather(&cloud, done, 777, parts))
        continue;
    g_array_sort(whole, compare_vertices);
    g_array_sort(parts, compare_vertices);
    g_assert_cmpmem(parts->data, parts->len * sizeof(PointVertex), whole->data,
                    whole->len * sizeof(PointVertex));
}

static const SceneLayer *pick(const Cloud *cloud, double a, double b, double c)
{
    const Camera camera = axes_box_home_camera();
    const graphene_size_t view = {900, 600};
    graphene_point_t pixel;
    g_assert_true(camera_project(&camera, view, axes_box_place(&BOX, (double[]){a, b, c}), &pixel));
    return cloud_pick(cloud, &camera, view, pixel);
}

static void test_pick(void)
{
    g_autoptr(Scene) scene = two_rings();
    Cloud cloud = {scene, &BOX};
    g_assert_true(pick(&cloud, 1, 0, 1) == scene_layer(scene, 0));
    g_assert_true(pick(&cloud, 1, 0, 2) == scene_layer(scene, 1));
    g_assert_null(pick(&cloud, 1, 0, -2));
    cloud.reversed = TRUE;
    g_assert_true(pick(&cloud, 1, 0, -2) == scene_layer(scene, 1));
}

/* With frames whose cost depends on their quality alone. */
static Quality settle(QualityGovernor *governor, int pixels, const gint64 *costs)
{
    for (int i = 0; i < 10; i++)
        quality_note_frame(governor, governor->moving, pixels, costs[governor->moving]);
    return governor->moving;
}

static void test_quality_follows_cost(void)
{
    QualityGovernor governor = {0};
    g_assert_cmpint(settle(&governor, 50000, (gint64[]){90, 50}), ==, QUALITY_FULL);
    g_assert_cmpint(settle(&governor, 1000000, (gint64[]){70, 25}), ==, QUALITY_PLAIN);
    g_assert_cmpint(settle(&governor, 1000000, (gint64[]){900, 500}), ==, QUALITY_PLAIN);
    g_assert_cmpint(settle(&governor, 1000000, (gint64[]){9, 4}), ==, QUALITY_FULL);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/cloud/instalments-make-the-whole", test_instalments_make_the_whole);
    g_test_add_func("/cloud/pick", test_pick);
    g_test_add_func("/quality/follows-cost", test_quality_follows_cost);
    return g_test_run();
}
