#include "plot/pick.h"
#include "plot/picture.h"
#include "sample.h"

#include <math.h>

static const Color RED = 0xFF0000, BLUE = 0x0000FF;
static const PlotCanvas CANVAS = {401, 300, 1};

static cairo_surface_t *draw(const Scene *scene, const PlotCanvas *canvas)
{
    cairo_surface_t *image = cairo_image_surface_create(
        CAIRO_FORMAT_ARGB32, canvas->width * canvas->scale, canvas->height * canvas->scale);
    g_autoptr(cairo_t) cr = cairo_create(image);
    g_autoptr(Dots) dots = dots_new(1);
    cairo_scale(cr, canvas->scale, canvas->scale);
    picture_draw(cr, scene, canvas, dots, 0);
    g_assert_cmpint(cairo_status(cr), ==, CAIRO_STATUS_SUCCESS);
    cairo_surface_flush(image);
    return image;
}

static Color color_at(const Scene *scene, PendulumPoint point)
{
    g_autoptr(cairo_surface_t) image = draw(scene, &CANVAS);
    PlotArea area = picture_place(scene, &CANVAS);
    PlotPosition at = plot_area_project(&area, point);
    return sample_pixel(image, (int)at.x, (int)at.y);
}

/* The ink of a red dot on white paper is centred on its point. */
static void check_dot(cairo_surface_t *image, const PlotArea *area, PendulumPoint point)
{
    PlotPosition at = plot_area_project(area, point);
    double x = at.x * area->scale, y = at.y * area->scale, ink = 0, x_moment = 0, y_moment = 0;
    for (int row = (int)y - 6; row <= (int)y + 6; row++) {
        for (int column = (int)x - 6; column <= (int)x + 6; column++) {
            double coverage = 1 - color_blue(sample_pixel(image, column, row));
            ink += coverage;
            x_moment += coverage * (column + 0.5 - x);
            y_moment += coverage * (row + 0.5 - y);
        }
    }
    g_assert_cmpfloat_with_epsilon(sqrt(ink / G_PI) / area->scale, 2, 0.1);
    g_assert_cmpfloat(hypot(x_moment, y_moment) / ink, <, 0.1);
}

static void test_dots_are_in_place(void)
{
    const double zooms[] = {1, 1.1, 1e9};
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (int trial = 0; trial < 48; trial++) {
        PlotCanvas canvas = {400 + trial % 2, 300, 1 + (trial & 2 ? 1 : 0)};
        double zoom = zooms[trial % 3], side = trial & 4 ? 1 : -1;
        PendulumPoint point = {side * g_rand_double_range(random, 0.1, 0.5),
                               g_rand_double_range(random, -1, 1)};
        g_autoptr(Scene) scene = sample_scene(1);
        sample_add_point(scene, point, RED);
        if (zoom > 1)
            scene->viewport = viewport_zoom(&scene->viewport, point, zoom);

        g_autoptr(cairo_surface_t) image = draw(scene, &canvas);
        PlotArea area = picture_place(scene, &canvas);
        check_dot(image, &area, point);
        if (zoom < 2)
            check_dot(image, &area, scene_mirror_image(point));
    }
}

static void test_image_of_a_point_outside_the_view(void)
{
    for (int side = -1; side <= 1; side += 2) {
        PendulumPoint image = {0.4 * side, 0.3};
        g_autoptr(Scene) scene = sample_scene(1);
        sample_add_point(scene, scene_mirror_image(image), RED);
        for (int step = 0; step < 4; step++) {
            scene->viewport = viewport_zoom(&scene->viewport, image, step == 0 ? 3 : 1000);
            g_assert_cmphex(color_at(scene, image), ==, RED);
        }
    }
}

static void test_order_and_mirror(void)
{
    PendulumPoint point = {0.4, 0.3};
    g_autoptr(Scene) scene = sample_scene(1);
    sample_add_point(scene, point, RED);
    sample_add_point(scene, point, BLUE);
    g_assert_cmphex(color_at(scene, point), ==, BLUE);
    g_array_index(scene->layers, SceneLayer, 0).selected = TRUE;
    g_assert_cmphex(color_at(scene, point), ==, RED);

    g_assert_cmphex(color_at(scene, scene_mirror_image(point)), ==, RED);
    scene->mirror = FALSE;
    scene->dark = TRUE;
    g_assert_cmphex(color_at(scene, scene_mirror_image(point)), ==, plot_theme(TRUE)->paper);
}

static void flood(cairo_t *cr, const PlotArea *area, const PlotTheme *theme, gconstpointer color)
{
    plot_set_color(cr, *(const Color *)color, 1);
    cairo_paint(cr);
}

static void test_drawings(void)
{
    PendulumPoint point = {0.4, 0.3};
    g_autoptr(Scene) scene = sample_scene(1);
    sample_add_point(scene, point, RED);
    scene_add_drawing(scene, &(SceneDrawing){flood, g_memdup2(&BLUE, sizeof BLUE), g_free});
    g_assert_cmphex(color_at(scene, point), ==, RED);
    g_assert_cmphex(color_at(scene, (PendulumPoint){0, 0}), ==, BLUE);
    g_array_index(scene->drawings, SceneDrawing, 0).above_points = TRUE;
    g_assert_cmphex(color_at(scene, point), ==, BLUE);
}

/* Every pixel that is clear of the edge has the ground of its side. */
static void check_region(const Scene *scene)
{
    g_autoptr(cairo_surface_t) image = draw(scene, &CANVAS);
    PlotArea area = picture_place(scene, &CANVAS);
    int seen[2] = {0};
    for (int y = area.y; y < area.y + area.height; y += 2) {
        for (int x = area.x; x < area.x + area.width; x += 2) {
            int corners = 0;
            for (int i = 0; i < 4; i++) {
                PlotPosition at = {x + (i & 1 ? 2 : -1), y + (i & 2 ? 2 : -1)};
                PendulumPoint point = plot_area_unproject(&area, at);
                corners +=
                    fabs(point.angle) <= G_PI && pendulum_region_contains(&scene->region, point);
            }
            if (corners % 4 != 0)
                continue;
            seen[corners / 4]++;
            const PlotTheme *theme = plot_theme(FALSE);
            g_assert_cmphex(sample_pixel(image, x, y), ==,
                            corners ? theme->paper : theme->forbidden);
        }
    }
    g_assert_cmpint(MIN(seen[0], seen[1]), >, 0);
}

static void test_region_at_any_zoom(void)
{
    const double energies[] = {1e-12, 1, 4.5, 1e9}, places[] = {-1, -0.4, 0, 0.9, 1};
    for (size_t e = 0; e < G_N_ELEMENTS(energies); e++) {
        for (size_t p = 0; p < G_N_ELEMENTS(places); p++) {
            g_autoptr(Scene) scene = sample_scene(energies[e]);
            double angle = places[p] * pendulum_region_max_angle(&scene->region);
            double momentum = pendulum_region_max_momentum(&scene->region, angle);
            PendulumPoint edge = {angle, p % 2 ? momentum : -momentum};
            for (int step = 0; step < 4; step++) {
                check_region(scene);
                scene->viewport = viewport_zoom(&scene->viewport, edge, 1000);
            }
        }
    }
}

static void test_pick(void)
{
    g_autoptr(Scene) scene = sample_scene(1);
    sample_add_point(scene, (PendulumPoint){0.5, 0}, RED);
    sample_add_point(scene, (PendulumPoint){0.55, 0}, BLUE);
    SceneLayer *red = &g_array_index(scene->layers, SceneLayer, 0), *blue = red + 1;
    red->has_start = TRUE;
    red->start = (PendulumPoint){0, 1};
    PlotArea area = picture_place(scene, &CANVAS);

    const struct {
        PendulumPoint click;
        gboolean mirror;
        const SceneLayer *expected;
    } cases[] = {
        {{0.52, 0.1}, TRUE, red},  {{0.53, 0.1}, TRUE, blue}, {{-0.56, 0}, TRUE, blue},
        {{-0.56, 0}, FALSE, NULL}, {{0, 1.1}, TRUE, red},     {{0, -1}, TRUE, NULL},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        scene->mirror = cases[i].mirror;
        PlotPosition at = plot_area_project(&area, cases[i].click);
        g_assert_true(pick_nearest_layer(scene, &area, at, 20) == cases[i].expected);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/picture/dots-are-in-place", test_dots_are_in_place);
    g_test_add_func("/picture/image-of-a-point-outside-the-view",
                    test_image_of_a_point_outside_the_view);
    g_test_add_func("/picture/order-and-mirror", test_order_and_mirror);
    g_test_add_func("/picture/drawings", test_drawings);
    g_test_add_func("/picture/region-at-any-zoom", test_region_at_any_zoom);
    g_test_add_func("/picture/pick", test_pick);
    return g_test_run();
}
