/* Nothing here draws text, since ThreadSanitizer cannot follow Pango's threads. */
#include "plot/picture.h"
#include "sample.h"

#include <pthread.h>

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

typedef struct {
    Scene *scene;
    cairo_surface_t *image;
} Redraw;

static gpointer redraw(gpointer data)
{
    Redraw *self = data;
    g_autoptr(Dots) dots = dots_new(3);
    self->image = draw(self->scene, dots);
    return NULL;
}

/* As in the window, whose main thread appends points while another redraws the map. */
static void test_a_scene_is_a_snapshot(void)
{
    g_autoptr(Scene) scene = sample_scene(1);
    sample_add_cloud(scene, 300000, 1);
    Redraw before = {scene}, during = {scene};
    redraw(&before);

    pthread_t thread;
    g_assert_cmpint(pthread_create(&thread, NULL, redraw, &during), ==, 0);
    for (int i = 0; i < 100000; i++)
        series_append(scene_layer(scene, 0)->series, &(PendulumCrossing){.angle = i * 1e-5}, 1);
    pthread_join(thread, NULL);

    g_autoptr(cairo_surface_t) expected = before.image;
    g_autoptr(cairo_surface_t) drawn = during.image;
    int size = cairo_image_surface_get_stride(drawn) * cairo_image_surface_get_height(drawn);
    g_assert_cmpmem(cairo_image_surface_get_data(drawn), size,
                    cairo_image_surface_get_data(expected), size);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/dots/history-and-threads", test_history_and_threads_leave_no_trace);
    g_test_add_func("/dots/scene-is-a-snapshot", test_a_scene_is_a_snapshot);
    return g_test_run();
}
