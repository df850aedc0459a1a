#include "app/ui/gl/camera.h"

#include <glib.h>

enum {
    TRIALS = 200
};

static const graphene_size_t VIEW = {640, 400};
static const float PIXEL_TOLERANCE = 0.01F;

static float random_in(GRand *random, double limit)
{
    return (float)g_rand_double_range(random, -limit, limit);
}

static graphene_point3d_t random_point(GRand *random)
{
    graphene_point3d_t point;
    point.x = random_in(random, 0.5);
    point.y = random_in(random, 0.5);
    point.z = random_in(random, 0.5);
    return point;
}

static Camera random_camera(GRand *random)
{
    Camera camera = {random_point(random), 5};
    camera.yaw = random_in(random, G_PI);
    /* Some look straight down or up. */
    camera_orbit(&camera, 0, random_in(random, 2));
    return camera;
}

static graphene_point_t project(const Camera *camera, graphene_point3d_t point)
{
    graphene_point_t pixel;
    g_assert_true(camera_project(camera, VIEW, point, &pixel));
    return pixel;
}

static void assert_pixel(graphene_point_t pixel, float x, float y)
{
    g_assert_cmpfloat_with_epsilon(pixel.x, x, PIXEL_TOLERANCE);
    g_assert_cmpfloat_with_epsilon(pixel.y, y, PIXEL_TOLERANCE);
}

static void test_fit(void)
{
    Camera camera = {.distance = camera_distance_to_fit(2)};
    assert_pixel(project(&camera, (graphene_point3d_t){0, 0, 2}), 320, 0);
    assert_pixel(project(&camera, (graphene_point3d_t){2, 0, 0}), 520, 200);
    graphene_point_t pixel;
    g_assert_false(camera_project(&camera, VIEW, (graphene_point3d_t){0, -9, 0}, &pixel));
}

static void test_picking_matches_drawing(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < TRIALS; i++) {
        Camera camera = random_camera(random);
        graphene_point3d_t point = random_point(random);
        graphene_point_t pixel = project(&camera, point);

        graphene_matrix_t matrix = camera_matrix(&camera, VIEW);
        graphene_vec4_t clip;
        graphene_vec4_init(&clip, point.x, point.y, point.z, 1);
        graphene_matrix_transform_vec4(&matrix, &clip, &clip);
        float w = graphene_vec4_get_w(&clip);
        assert_pixel(pixel, (1 + graphene_vec4_get_x(&clip) / w) * VIEW.width / 2,
                     (1 - graphene_vec4_get_y(&clip) / w) * VIEW.height / 2);

        graphene_point3d_t back = camera_unproject(&camera, VIEW, pixel, point);
        g_assert_true(graphene_point3d_near(&back, &point, 1e-4F));
    }
}

static void test_pan_follows_pointer(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (int i = 0; i < TRIALS; i++) {
        Camera camera = random_camera(random);
        graphene_point3d_t held = camera.target;
        camera_pan(&camera, VIEW, 30, -70);
        assert_pixel(project(&camera, held), 350, 130);
    }
}

static void test_zoom_can_return(void)
{
    const float extremes[] = {0, INFINITY};
    for (gsize i = 0; i < G_N_ELEMENTS(extremes); i++) {
        Camera camera = {.distance = 5};
        camera_zoom(&camera, extremes[i]);
        camera_zoom(&camera, camera.distance / 5);
        g_assert_cmpfloat_with_epsilon(camera.distance, 5, 1e-4);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/camera/fit", test_fit);
    g_test_add_func("/camera/picking-matches-drawing", test_picking_matches_drawing);
    g_test_add_func("/camera/pan-follows-pointer", test_pan_follows_pointer);
    g_test_add_func("/camera/zoom-can-return", test_zoom_can_return);
    return g_test_run();
}
