/* Nothing here draws text, since ThreadSanitizer cannot follow Pango's threads. */
#include "plot/picture.h"
#include "sample.h"

static const PlotCanvas CANVAS = {401, 300, 1};
static const Color RED = 0xE01B24;

static cairo_surface_t *draw(const Scene *scene, Dots *dots)
{
    cairo_surface_t *image =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, (int)(CANVAS.width * CANVAS.scale),
                                   (int)(CANVAS.height * CANVAS.scale));
    g_autoptr(cairo_t) cr = cairo_create(image);
    cairo_scale(cr, CANVAS.scale, CANVAS.scale);
    PlotArea area = picture_place(scene, &CANVAS);
    dots_draw(dots, cr, scene, &area, 0);
    return image;
}

static void check_same_as_fresh(const Scene *scene, Dots *dots)
{
    g_autoptr(Dots) new_dots = dots_new(1);
    g_autoptr(cairo_surface_t) kept = draw(scene, dots);
    g_autoptr(cairo_surface_t) fresh = draw(scene, new_dots);
    int size = cairo_image_surface_get_stride(kept) * cairo_image_surface_get_height(kept);
    g_assert_cmpmem(cairo_image_surface_get_data(kept), size, cairo_image_surface_get_data(fresh),
                    size);
}

static void test_history_and_threads_leave_no_trace(void)
{
    g_autoptr(Dots) dots = dots_new(3);
    g_autoptr(Scene) scene = sample_scene(1);
    sample_add_cloud(scene, 600000, 1);
    SceneLayer *first = &g_array_index(scene->layers, SceneLayer, 0);
    const size_t counts[] = {0, 1, 700, 600000, 5000};
    for (size_t i = 0; i < G_N_ELEMENTS(counts); i++) {
        first->count = counts[i];
        check_same_as_fresh(scene, dots);
    }

    sample_add_cloud(scene, 5000, 2);
    sample_add_cloud(scene, 5000, 3);
    check_same_as_fresh(scene, dots);
    g_array_remove_index(scene->layers, 1);
    sample_add_cloud(scene, 5000, 4);
    check_same_as_fresh(scene, dots);
    g_array_index(scene->layers, SceneLayer, 0).selected = TRUE;
    check_same_as_fresh(scene, dots);
    g_array_index(scene->layers, SceneLayer, 1).color = RED;
    check_same_as_fresh(scene, dots);
    scene->viewport = viewport_shift(&scene->viewport, 0.1, 0);
    check_same_as_fresh(scene, dots);
    scene->mirror = FALSE;
    check_same_as_fresh(scene, dots);
    g_array_set_size(scene->layers, 0);
    check_same_as_fresh(scene, dots);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/dots/history-and-threads", test_history_and_threads_leave_no_trace);
    return g_test_run();
}
