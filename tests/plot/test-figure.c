#include "base/failure.h"
#include "plot/figure.h"
#include "sample.h"

#include <string.h>

static Figure *figure_of(Scene *scene)
{
    FigureOptions options = figure_options_default();
    Figure *figure = figure_new(&options, FIGURE_GRID);
    figure_add_scene(figure, scene);
    return figure;
}

static GBytes *render(Figure *figure, FigureOptions options)
{
    g_autoptr(GError) error = NULL;
    figure_set_options(figure, &options);
    GBytes *file = figure_render(figure, &error);
    g_assert_no_error(error);
    return file;
}

static gboolean holds(GBytes *file, const char *text)
{
    return memmem(g_bytes_get_data(file, NULL), g_bytes_get_size(file), text, strlen(text)) != NULL;
}

static void assert_png(GBytes *file, int width, int height)
{
    const guint32 *header = g_bytes_get_data(file, NULL);
    g_assert_cmpmem(header, 4, "\x89PNG", 4);
    g_assert_cmpint(GUINT32_FROM_BE(header[4]), ==, width);
    g_assert_cmpint(GUINT32_FROM_BE(header[5]), ==, height);
}

static void test_png_has_its_size(void)
{
    const int sizes[][2] = {{1, 1}, {97, 61}, {801, 599}, {FIGURE_MAX_SIDE, 3}, {3, 2000}};
    Scene *scene = sample_scene(1);
    g_autoptr(Figure) figure = figure_of(scene);
    sample_add_cloud(scene, 1000, 1);
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        g_autoptr(GBytes) file =
            render(figure, (FigureOptions){FIGURE_PNG, sizes[i][0], sizes[i][1]});
        assert_png(file, sizes[i][0], sizes[i][1]);
    }
}

static void test_many_points_are_embedded(void)
{
    Scene *scene = sample_scene(1);
    g_autoptr(Figure) figure = figure_of(scene);
    sample_add_cloud(scene, 100, 1);
    g_autoptr(GBytes) few = render(figure, (FigureOptions){FIGURE_SVG, 400, 300});
    g_assert_true(holds(few, "</svg>"));
    g_assert_false(holds(few, "<image"));

    sample_add_cloud(scene, 30000, 2);
    g_autoptr(GBytes) many = render(figure, (FigureOptions){FIGURE_SVG, 400, 300});
    g_assert_true(holds(many, "<image"));
    g_autoptr(GBytes) forced =
        render(figure, (FigureOptions){FIGURE_SVG, 400, 300, .vector_points = TRUE});
    g_assert_false(holds(forced, "<image"));
    g_assert_cmpuint(g_bytes_get_size(forced), >, 60000 * strlen("M 1 1 L 1 1"));

    g_autoptr(GBytes) pdf = render(figure, (FigureOptions){FIGURE_PDF, 400, 300});
    g_assert_true(holds(pdf, "%PDF-") && holds(pdf, "/Image") && holds(pdf, "%%EOF"));
}

static void test_million_points_stay_small(void)
{
    Scene *scene = sample_scene(1);
    g_autoptr(Figure) figure = figure_of(scene);
    sample_add_cloud(scene, 1000000, 1);
    for (FigureFormat format = FIGURE_SVG; format <= FIGURE_PDF; format++) {
        g_autoptr(GBytes) file = render(figure, (FigureOptions){format, 1600, 1200});
        g_assert_cmpuint(g_bytes_get_size(file), <, 5000000);
    }
}

static void test_preview_keeps_the_shape(void)
{
    const int sizes[][4] = {{1600, 1200, 400, 300}, {100, 200, 200, 400}, {16384, 1, 400, 1}};
    Scene *scene = sample_scene(1);
    g_autoptr(Figure) figure = figure_of(scene);
    sample_add_cloud(scene, 1000, 1);
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        FigureOptions options = {FIGURE_PDF, sizes[i][0], sizes[i][1]};
        figure_set_options(figure, &options);
        g_autoptr(GBytes) file = figure_render_preview(figure, 400, NULL);
        assert_png(file, sizes[i][2], sizes[i][3]);
    }
}

static void test_bad_sizes(void)
{
    const int sides[] = {0, -5, FIGURE_MAX_SIDE + 1};
    Scene *scene = sample_scene(1);
    g_autoptr(Figure) figure = figure_of(scene);
    for (size_t i = 0; i < G_N_ELEMENTS(sides); i++) {
        g_autoptr(GError) error = NULL;
        figure_set_options(figure, &(FigureOptions){FIGURE_PNG, 100, sides[i]});
        g_assert_null(figure_render(figure, &error));
        g_assert_error(error, FAILURE, FAILURE_BAD_INPUT);
        g_assert_nonnull(strstr(error->message, "16384"));
    }
}

static void test_format_from_path(void)
{
    FigureFormat format;
    g_assert_true(figure_format_from_path("a.b/map.PDF", &format));
    g_assert_cmpint(format, ==, FIGURE_PDF);
    g_assert_false(figure_format_from_path("map.png.csv", &format));
    g_assert_false(figure_format_from_path("png", &format));
}

/* The same layers, with their points added in pieces, the last layer's first. */
static Figure *stream(const Scene *whole, const FigureOptions *options)
{
    Scene *scene = sample_scene(1);
    Figure *figure = figure_of(scene);
    figure_set_options(figure, options);
    scene->viewport = whole->viewport;
    scene->mirror = whole->mirror;
    for (guint i = 0; i < whole->layers->len; i++) {
        g_autoptr(Series) series = series_new();
        scene_add_layer(scene, &(SceneLayer){series, .color = scene_layer(whole, i)->color});
    }
    for (guint i = whole->layers->len; i-- > 0;) {
        const SceneLayer *layer = scene_layer(whole, i);
        SeriesIter iter = series_iter(layer->series, 0, layer->count);
        for (SeriesSpan span; series_iter_next(&iter, &span);) {
            g_autofree PendulumCrossing *piece = g_new(PendulumCrossing, span.count);
            for (size_t k = 0; k < span.count; k++)
                piece[k] = series_span_get(&span, k);
            figure_add_crossings(figure, 0, i, piece, span.count);
        }
    }
    return figure;
}

static size_t count_kept(const Figure *figure)
{
    const Scene *scene = figure_get_scene(figure, 0);
    return series_count(scene_layer(scene, 0)->series) +
           series_count(scene_layer(scene, 1)->series);
}

static void test_added_crossings_need_only_pixels(void)
{
    for (int mirror = 0; mirror < 2; mirror++) {
        Scene *whole = sample_scene(1);
        g_autoptr(Figure) figure = figure_of(whole);
        whole->mirror = mirror;
        sample_add_cloud(whole, 60000, 1);
        sample_add_cloud(whole, 60000, 2);
        FigureOptions png = {FIGURE_PNG, 320, 240}, svg = {FIGURE_SVG, 320, 240};
        g_autoptr(Figure) pixels = stream(whole, &png);
        g_autoptr(GBytes) expected = render(figure, png), file = render(pixels, png);
        g_assert_true(g_bytes_equal(file, expected));
        g_assert_cmpuint(count_kept(pixels), ==, 0);

        g_autoptr(Figure) many = stream(whole, &svg);
        g_assert_cmpuint(count_kept(many), <=, 50000);

        whole->viewport = viewport_zoom(&whole->viewport, (PendulumPoint){0.3, 0.1}, 20);
        g_autoptr(Figure) few = stream(whole, &svg);
        size_t points = figure_get_scene(few, 0)->raster->points;
        g_assert_cmpuint(points, >, 100);
        g_assert_cmpuint(count_kept(few), ==, points);
        g_autoptr(GBytes) vectors = render(few, svg);
        g_assert_false(holds(vectors, "<image"));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/figure/png-has-its-size", test_png_has_its_size);
    g_test_add_func("/figure/many-points-are-embedded", test_many_points_are_embedded);
    g_test_add_func("/figure/million-points-stay-small", test_million_points_stay_small);
    g_test_add_func("/figure/preview-keeps-the-shape", test_preview_keeps_the_shape);
    g_test_add_func("/figure/added-crossings-need-only-pixels",
                    test_added_crossings_need_only_pixels);
    g_test_add_func("/figure/bad-sizes", test_bad_sizes);
    g_test_add_func("/figure/format-from-path", test_format_from_path);
    return g_test_run();
}
