#include "sample.h"

Scene *sample_scene(double energy)
{
    Model model = model_default();
    return scene_new_for_map(&model, energy);
}

static void append(Series *series, double angle, double momentum)
{
    series_append(series, &(PendulumCrossing){.angle = angle, .momentum = momentum}, 1);
}

void sample_add_point(Scene *scene, PendulumPoint point, Color color)
{
    g_autoptr(Series) series = series_new();
    append(series, point.angle, point.momentum);
    scene_add_layer(scene, &(SceneLayer){series, 1, color});
}

void sample_add_cloud(Scene *scene, size_t count, guint32 seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(Series) series = series_new();
    const Viewport *view = &scene->viewport;
    for (size_t i = 0; i < count; i++) {
        double angle = g_rand_double_range(random, view->x_min, view->x_max);
        append(series, angle, g_rand_double_range(random, view->y_min, view->y_max));
    }
    scene_add_layer(scene, &(SceneLayer){series, count, color_from_palette(seed)});
}

Color sample_pixel(cairo_surface_t *image, int x, int y)
{
    cairo_surface_flush(image);
    const guchar *row =
        cairo_image_surface_get_data(image) + y * cairo_image_surface_get_stride(image);
    return ((const guint32 *)row)[x] & 0xFFFFFF;
}
