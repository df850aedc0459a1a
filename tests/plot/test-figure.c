#include "base/failure.h"
#include "plot/figure.h"
#include "sample.h"

#include <string.h>

static GBytes *render(const Scene *scene, FigureOptions options)
{
    g_autoptr(GError) error = NULL;
    GBytes *file = figure_render(scene, &options, &error);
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
    g_autoptr(Scene) scene = sample_scene(1);
    sample_add_cloud(scene, 1000, 1);
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        g_autoptr(GBytes) file =
            render(scene, (FigureOptions){FIGURE_PNG, sizes[i][0], sizes[i][1]});
        assert_png(file, sizes[i][0], sizes[i][1]);
    }
}

static void test_many_points_are_embedded(void)
{
    g_autoptr(Scene) scene = sample_scene(1);
    sample_add_cloud(scene, 100, 1);
    g_autoptr(GBytes) few = render(scene, (FigureOptions){FIGURE_SVG, 400, 300});
    g_assert_true(holds(few, "</svg>"));
    g_assert_false(holds(few, "<image"));

    sample_add_cloud(scene, 30000, 2);
    g_autoptr(GBytes) many = render(scene, (FigureOptions){FIGURE_SVG, 400, 300});
    g_assert_true(holds(many, "<image"));
    g_autoptr(GBytes) forced = render(scene, (FigureOptions){FIGURE_SVG, 400, 300, TRUE});
    g_assert_false(holds(forced, "<image"));
    g_assert_cmpuint(g_bytes_get_size(forced), >, 60000 * strlen("M 1 1 L 1 1"));

    g_autoptr(GBytes) pdf = render(scene, (FigureOptions){FIGURE_PDF, 400, 300});
    g_assert_true(holds(pdf, "%PDF-") && holds(pdf, "/Image") && holds(pdf, "%%EOF"));
}

static void test_million_points_stay_small(void)
{
    g_autoptr(Scene) scene = sample_scene(1);
    sample_add_cloud(scene, 1000000, 1);
    for (FigureFormat format = FIGURE_SVG; format <= FIGURE_PDF; format++) {
        g_autoptr(GBytes) file = render(scene, (FigureOptions){format, 1600, 1200});
        g_assert_cmpuint(g_bytes_get_size(file), <, 5000000);
    }
}

static void test_preview_keeps_the_shape(void)
{
    const int sizes[][4] = {{1600, 1200, 400, 300}, {100, 200, 200, 400}, {16384, 1, 400, 1}};
    g_autoptr(Scene) scene = sample_scene(1);
    sample_add_cloud(scene, 1000, 1);
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        FigureOptions options = {FIGURE_PDF, sizes[i][0], sizes[i][1]};
        g_autoptr(GBytes) file = figure_render_preview(scene, &options, 400, NULL);
        assert_png(file, sizes[i][2], sizes[i][3]);
    }
}

static void test_bad_sizes(void)
{
    const int sides[] = {0, -5, FIGURE_MAX_SIDE + 1};
    g_autoptr(Scene) scene = sample_scene(1);
    for (size_t i = 0; i < G_N_ELEMENTS(sides); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(figure_render(scene, &(FigureOptions){FIGURE_PNG, 100, sides[i]}, &error));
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

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/figure/png-has-its-size", test_png_has_its_size);
    g_test_add_func("/figure/many-points-are-embedded", test_many_points_are_embedded);
    g_test_add_func("/figure/million-points-stay-small", test_million_points_stay_small);
    g_test_add_func("/figure/preview-keeps-the-shape", test_preview_keeps_the_shape);
    g_test_add_func("/figure/bad-sizes", test_bad_sizes);
    g_test_add_func("/figure/format-from-path", test_format_from_path);
    return g_test_run();
}
