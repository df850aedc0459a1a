/* Successive pictures, drawn on another thread as the window draws them. */
#include "engine/async-call.h"
#include "plot/rendering.h"
#include "sample.h"

static const PlotCanvas CANVAS = {600, 400, 1};
static const Color RED = 0xFF0000;

#ifdef __SANITIZE_THREAD__
/* Pango finds fonts on threads of its own, under locks that ThreadSanitizer cannot see. */
const char *__tsan_default_suppressions(void);
const char *__tsan_default_suppressions(void)
{
    return "race:libpango\nrace:libfontconfig\n";
}
#endif

static void on_drawn(gpointer rendering, gpointer drawn)
{
    *(gboolean *)drawn = TRUE;
}

/* `meanwhile`, which may be NULL, grows during the drawing. */
static Rendering *draw(Scene *scene, const PlotCanvas *canvas, Rendering *previous,
                       Series *meanwhile)
{
    Rendering *rendering = rendering_new(scene, canvas, previous);
    gboolean drawn = FALSE;
    async_call_start(
        &(AsyncWork){(void (*)(gpointer))rendering_draw, on_drawn, rendering, .user_data = &drawn});
    for (int i = 0; meanwhile && i < 5000; i++)
        series_append(meanwhile, &(PendulumCrossing){.angle = 1e-4 * i, .momentum = 0.3}, 1);
    while (!drawn)
        g_main_context_iteration(NULL, TRUE);
    return rendering;
}

static guint count_new_tiles(const Rendering *rendering)
{
    guint count = 0;
    for (guint i = 0; i < rendering->tiles->len; i++)
        count += g_array_index(rendering->tiles, RenderingTile, i).image != NULL;
    return count;
}

static void test_only_changed_tiles_are_new(void)
{
    g_autoptr(Rendering) first = draw(sample_scene(1), &CANVAS, NULL, NULL);
    g_assert_cmpuint(count_new_tiles(first), ==, 20);
    g_autoptr(Rendering) same = draw(sample_scene(1), &CANVAS, first, NULL);
    g_assert_cmpuint(count_new_tiles(same), ==, 0);

    Scene *scene = sample_scene(1);
    scene->mirror = FALSE;
    sample_add_point(scene, (PendulumPoint){0, 0}, RED);
    g_autoptr(Rendering) dotted = draw(scene, &CANVAS, same, NULL);
    g_assert_cmpuint(count_new_tiles(dotted), ==, 1);
}

static void assert_shows(cairo_surface_t *screen, const Rendering *rendering)
{
    const PlotCanvas *canvas = &rendering->canvas;
    int width = (int)(canvas->width * canvas->scale),
        height = (int)(canvas->height * canvas->scale);
    g_autoptr(cairo_surface_t) fresh =
        cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height);
    g_autoptr(cairo_t) cr = cairo_create(fresh);
    g_autoptr(Dots) dots = dots_new(1);
    cairo_scale(cr, canvas->scale, canvas->scale);
    picture_draw(cr, rendering->scene, canvas, dots, 0);
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++)
            g_assert_cmphex(sample_pixel(screen, x, y), ==, sample_pixel(fresh, x, y));
    }
}

/* Each step changes one thing, and the curve grows all along. */
static void test_tiles_add_up_to_a_fresh_picture(void)
{
    g_autoptr(cairo_surface_t) screen = cairo_image_surface_create(CAIRO_FORMAT_RGB24, 600, 400);
    g_autoptr(cairo_t) cr = cairo_create(screen);
    Series *series = series_new();
    g_autoptr(Rendering) shown = NULL;
    for (int step = 0; step < 8; step++) {
        Scene *scene = sample_scene(1);
        scene->dark = step >= 2;
        scene->viewport.x_max /= step >= 3 ? 2 : 1;
        scene->region.energy /= step >= 4 ? 2 : 1;
        if (step >= 5)
            scene->x_label[0] = '\0';
        scene_add_layer(scene, &(SceneLayer){series, series_count(series), RED});
        Rendering *next = draw(scene, &(PlotCanvas){300, 200, step >= 6 ? 2 : 1}, shown, series);
        g_clear_pointer(&shown, rendering_unref);
        shown = next;
        for (guint i = 0; i < shown->tiles->len; i++) {
            const RenderingTile *tile = &g_array_index(shown->tiles, RenderingTile, i);
            if (!tile->image)
                continue;
            cairo_set_source_surface(cr, tile->image, tile->x, tile->y);
            cairo_paint(cr);
        }
        assert_shows(screen, shown);
    }
    series_unref(series);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/rendering/changed-tiles", test_only_changed_tiles_are_new);
    g_test_add_func("/rendering/tiles-add-up", test_tiles_add_up_to_a_fresh_picture);
    return g_test_run();
}
