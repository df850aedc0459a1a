#include "base/failure.h"
#include "plot/field-legend.h"
#include "plot/figure-private.h"
#include "plot/heat.h"
#include "plot/key.h"
#include "plot/orbit-overlay.h"
#include "sample.h"

#include <string.h>

static const FigureOptions COLUMN = {FIGURE_PNG, 86, 65, FIGURE_MILLIMETRES, .dpi = 150};

static cairo_status_t read_bytes(void *cursor, unsigned char *bytes, unsigned int size)
{
    const guchar **next = cursor;
    memcpy(bytes, *next, size);
    *next += size;
    return CAIRO_STATUS_SUCCESS;
}

static cairo_surface_t *decode(const Figure *figure)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) file = figure_render(figure, &error);
    g_assert_no_error(error);
    const guchar *next = g_bytes_get_data(file, NULL);
    return cairo_image_surface_create_from_png_stream(read_bytes, &next);
}

static Figure *figure_of_maps(const FigureOptions *options, FigureLayout layout, guint count)
{
    Figure *figure = figure_new(options, layout);
    for (guint i = 0; i < count; i++)
        figure_add_scene(figure, sample_scene(layout == FIGURE_ZOOMS ? 1 : i + 1));
    return figure;
}

static void test_sizes_as_typed(void)
{
    static const char *const GOOD[][2] = {
        {"1600x1200", "1600x1200"}, {"640X480px", "640x480"},   {"86x65mm", "86x65mm"},
        {"86mm", "86mm"},           {"3.4x2,5IN", "3.4x2.5in"}, {" 86 mm × 65 mm ", "86x65mm"},
        {"18x9cm", "180x90mm"},
    };
    static const char *const BAD[] = {"",        "86",        "86x",    "x65mm",      "86mmx3in",
                                      "86mmx65", "0x65mm",    "86x0mm", "-86x65mm",   "8.5x11",
                                      "5x5mm",   "300x300in", "86pt",   "16385x1000", "\xff"};
    for (size_t i = 0; i < G_N_ELEMENTS(GOOD); i++) {
        FigureOptions options = figure_options_default();
        g_assert_true(figure_options_parse_size(&options, GOOD[i][0], NULL));
        g_autofree char *text = figure_options_format_size(&options);
        g_assert_cmpstr(text, ==, GOOD[i][1]);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(BAD); i++) {
        FigureOptions options = figure_options_default();
        g_autoptr(GError) error = NULL;
        g_assert_false(figure_options_parse_size(&options, BAD[i], &error));
        g_assert_error(error, FAILURE, FAILURE_BAD_INPUT);
        g_assert_cmpfloat(options.width, ==, 1600);
    }
}

static void test_png_records_its_resolution(void)
{
    g_autoptr(Figure) figure = figure_of_maps(&COLUMN, FIGURE_GRID, 1);
    g_autoptr(GBytes) file = figure_render(figure, NULL);
    const char *chunk = memmem(g_bytes_get_data(file, NULL), g_bytes_get_size(file), "pHYs", 4);
    g_assert_cmpmem(chunk + 4, 9, "\0\0\x17\x12\0\0\x17\x12\1", 9); /* 5906 to the metre */
    g_autoptr(cairo_surface_t) image = decode(figure);
    g_assert_cmpint(cairo_image_surface_get_width(image), ==, 508);
    g_assert_cmpint(cairo_image_surface_get_height(image), ==, 384);
}

/* In points: from the first row with ink to the last, in the title's band. */
static double measure_title(FigureOptions options)
{
    options.title = "HHH";
    g_autoptr(Figure) figure = figure_of_maps(&options, FIGURE_GRID, 1);
    g_autoptr(cairo_surface_t) image = decode(figure);
    PlotArea area = figure_get_area(figure, 0);
    int rows = 0;
    for (int y = 0; y < (area.y - 2) * area.scale; y++) {
        gboolean inked = FALSE;
        for (int x = (int)(area.x * area.scale); x < cairo_image_surface_get_width(image); x++)
            inked |= color_green(sample_pixel(image, x, y)) < 0.5;
        rows += inked;
    }
    return 72.0 * rows / figure_get_size(figure).dpi;
}

/* A title is 9/8 of the font, and capitals are about 0.72 of their size in any sans. */
static void test_text_is_sized_in_points(void)
{
    FigureOptions options = COLUMN;
    options.dpi = 300;
    g_assert_cmpfloat_with_epsilon(measure_title(options), 0.72 * 9, 0.5);
    options.width = 178;
    g_assert_cmpfloat_with_epsilon(measure_title(options), 0.72 * 9, 0.5);
    options.font_size = 16;
    g_assert_cmpfloat_with_epsilon(measure_title(options), 0.72 * 18, 1);
    g_assert_cmpfloat_with_epsilon(measure_title(figure_options_default()), 0.72 * 9, 0.5);
}

static void test_too_little_room(void)
{
    FigureOptions options = COLUMN;
    options.font_size = 60;
    g_autoptr(Figure) large = figure_of_maps(&options, FIGURE_GRID, 1);
    g_autoptr(Figure) many = figure_of_maps(&COLUMN, FIGURE_GRID, FIGURE_MAX_PANELS + 1);
    g_autoptr(GError) crowded = NULL, unlettered = NULL, blotted = NULL;
    g_assert_null(figure_render(large, &crowded));
    g_assert_nonnull(strstr(crowded->message, "no room"));
    g_assert_null(figure_render(many, &unlettered));
    g_assert_nonnull(strstr(unlettered->message, "at most 26"));
    figure_set_options(large, &(FigureOptions){FIGURE_PNG, 2, 2, FIGURE_INCHES, .point_size = 13});
    g_assert_null(figure_render(large, &blotted));
    g_assert_nonnull(strstr(blotted->message, "at most 12"));
}

static void test_panels_keep_apart(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int trial = 0; trial < 24; trial++) {
        FigureOptions options = {FIGURE_PDF,
                                 g_rand_double_range(random, 80, 400),
                                 trial % 2 ? 0 : g_rand_double_range(random, 200, 400),
                                 FIGURE_MILLIMETRES,
                                 .degrees = trial % 5 == 0,
                                 .si = trial > 12};
        guint count = g_rand_int_range(random, 1, 8);
        g_autoptr(Figure) figure = figure_of_maps(&options, trial % 3, count);
        g_assert_true(figure_check(figure, NULL));
        g_auto(Page) page;
        page_init(&page, figure);
        for (guint i = 0; i < count; i++) {
            const PlotArea *a = &page.areas[i];
            double left = a->x - axes_left_margin(&page.axes[i]) + 0.5;
            double bottom = a->y + a->height + axes_bottom_margin(&page.axes[i]) - 0.5;
            g_assert_true(left > 0 && a->x + a->width < page.canvas.width);
            g_assert_true(page.heading_y[i] > page.keys_y && bottom < page.canvas.height);
            for (guint k = 0; k < i; k++)
                g_assert_true(left > page.areas[k].x + page.areas[k].width ||
                              page.heading_y[i] > page.areas[k].y + page.areas[k].height);
        }
    }
}

static void assert_words(const char *text, const char *expected)
{
    g_autoptr(GString) plain = g_string_new(text);
    g_string_replace(plain, "\u00A0", " ", 0);
    g_assert_cmpstr(plain->str, ==, expected);
}

static void test_common_words_stand_once(void)
{
    FigureOptions options = {FIGURE_PNG, 178, 0, FIGURE_MILLIMETRES};
    g_autoptr(Figure) figure = figure_of_maps(&options, FIGURE_GRID, 6);
    g_auto(Page) page, untitled, mixed;
    page_init(&page, figure);
    assert_words(page.captions.title, "m1 = m2 = l1 = l2 = g = 1,  θ2 = 0,  ω2 > 0");
    assert_words(page.captions.labels[4], "E = 5");
    g_assert_true(page.axes[4].y.hides_caption && !page.axes[3].y.hides_caption);
    g_assert_true(page.axes[2].x.hides_caption && !page.axes[3].x.hides_caption);

    options.title = "";
    figure_set_options(figure, &options);
    page_init(&untitled, figure);
    g_assert_null(untitled.captions.title);
    g_assert_cmpfloat(untitled.areas[0].y, <, page.areas[0].y - TEXT_SIZE);

    Model model = model_default();
    model.section = PENDULUM_SECTION_THETA1;
    figure_add_scene(figure, scene_new_for_map(&model, 7));
    page_init(&mixed, figure);
    assert_words(mixed.captions.labels[6], "E = 7,  m1 = m2 = l1 = l2 = g = 1,  θ1 = 0,  ω1 > 0");
    g_assert_false(mixed.axes[1].y.hides_caption || mixed.axes[1].x.hides_caption);
}

static void assert_title(char *title, const char *expected)
{
    g_autoptr(GString) close = g_string_new(title);
    g_string_replace(close, ",   ", ", ", 0);
    g_assert_cmpstr(close->str, ==, expected);
    g_free(title);
}

static void test_titles(void)
{
    Model model = model_default();
    assert_title(plot_title_without(&model, 3.0545213, PARAMETER_mass2),
                 "E = 3.0545213, m1 = l1 = l2 = g = 1");
    model_set(&model, PARAMETER_length2, 1.0 / 3);
    model = model_with_shape(&model, SHAPE_BARS);
    assert_title(plot_title(&model, G_PI, NULL),
                 "E = 3.14159, m1 = m2 = l1 = 1, l2 = 0.3333, g = 1, bars");
}

static void test_releases_have_one_scale(void)
{
    Model model = model_default();
    g_autoptr(Figure) figure =
        figure_new(&(FigureOptions){FIGURE_PNG, 86, 0, FIGURE_MILLIMETRES}, FIGURE_GRID);
    figure_add_scene(figure, scene_new_for_releases(&model));
    PlotArea area = figure_get_area(figure, 0);
    g_assert_cmpfloat_with_epsilon(area.height, area.width, 0.5);
}

static Color color_at(cairo_surface_t *image, const PlotArea *area, PendulumPoint point)
{
    PlotPosition at = plot_area_project(area, point);
    return sample_pixel(image, (int)(at.x * area->scale), (int)(at.y * area->scale));
}

static void test_zooms_are_boxed(void)
{
    FigureOptions options = {FIGURE_PNG, 86, 0, FIGURE_MILLIMETRES, 300, .mono = TRUE};
    g_autoptr(Figure) figure = figure_of_maps(&options, FIGURE_ZOOMS, 3);
    figure_get_scene(figure, 0)->viewport = (Viewport){-1, 1, -2, 2};
    figure_get_scene(figure, 1)->viewport = (Viewport){0.2, 0.4, 0.6, 1};
    figure_get_scene(figure, 2)->viewport = (Viewport){0.3, 0.34, 0.7, 0.78};
    g_autoptr(cairo_surface_t) image = decode(figure);
    g_auto(Page) page;
    page_init(&page, figure);
    g_assert_cmphex(color_at(image, &page.areas[0], (PendulumPoint){0.2, 0.8}), ==, 0);
    g_assert_cmphex(color_at(image, &page.areas[0], (PendulumPoint){0.3, 0.8}), ==, 0xFFFFFF);
    g_assert_cmphex(color_at(image, &page.areas[1], (PendulumPoint){0.32, 0.78}), ==, 0);
    g_assert_null(page.captions.labels[0]);
    assert_words(page.captions.labels[2], "×50");
}

static FieldRow read_ramp(gpointer source, int row)
{
    static const float VALUES[] = {1, 3, 10, 30, FIELD_NOT_FLIPPED, FIELD_CANNOT_FLIP};
    return (FieldRow){VALUES};
}

static Figure *figure_of_everything(const FigureOptions *options)
{
    Figure *figure = figure_of_maps(options, FIGURE_GRID, 2);
    Scene *map = figure_get_scene(figure, 0), *field = figure_get_scene(figure, 1);
    const PendulumPoint line[] = {{-0.5, 0}, {0.5, 1}};
    g_autoptr(GBytes) points = g_bytes_new(line, sizeof line);
    sample_add_cloud(map, 500, 1);
    orbit_overlay_add_manifold(map, MANIFOLD_STABLE, points);
    FieldImage image = {{FIELD_FLIP_TIME, 1, 30}, field->viewport, 6, 1, read_ramp};
    field_image_add_to_scene(&image, field);
    field_legend_add_to_scene(&image.scale, field);
    g_autoptr(Graph) graph = graph_new("t", "x");
    for (guint i = 0; i < 4; i++)
        graph_add_curve(graph, (char[]){(char)('p' + i), 0}, color_from_palette(i), GRAPH_LINE,
                        (GraphPoint[]){{0, 0}, {1, i}}, 2);
    figure_add_graph(figure, graph, NULL);
    return figure;
}

static int count_colored(const Figure *figure)
{
    g_autoptr(cairo_surface_t) image = decode(figure);
    int count = 0;
    for (int y = 0; y < cairo_image_surface_get_height(image); y++) {
        for (int x = 0; x < cairo_image_surface_get_width(image); x++)
            count += sample_pixel(image, x, y) != (sample_pixel(image, x, y) & 0xFF) * 0x010101;
    }
    return count;
}

static void test_heat_key_stands_beside_the_map(void)
{
    Model model = model_default();
    Scene *scene = scene_new_for_map(&model, 1);
    heat_add_legend(scene, 0.5);
    g_autoptr(Figure) figure = figure_new(&COLUMN, FIGURE_GRID);
    figure_add_scene(figure, scene);
    g_auto(Page) page;
    page_init(&page, figure);
    g_autoptr(cairo_surface_t) image = decode(figure);
    double edge = (page.areas[0].x + page.areas[0].width) * page.canvas.scale;
    int counts[2] = {0}; /* on the map, and beside it */
    for (int y = 0; y < cairo_image_surface_get_height(image); y++) {
        for (int x = 0; x < cairo_image_surface_get_width(image); x++) {
            Color pixel = sample_pixel(image, x, y);
            counts[x > edge] += (int)(pixel >> 16 & 0xFF) - (int)(pixel & 0xFF) > 60;
        }
    }
    g_assert_cmpint(counts[0], ==, 0);
    g_assert_cmpint(counts[1], >, 100);
}

static void test_monochrome(void)
{
    FigureOptions options = {FIGURE_PNG, 178, 0, FIGURE_MILLIMETRES, 72};
    g_autoptr(Figure) figure = figure_of_everything(&options);
    g_assert_cmpint(count_colored(figure), >, 1000);
    options.mono = TRUE;
    for (options.dark = FALSE; options.dark <= TRUE; options.dark++) {
        figure_set_options(figure, &options);
        g_assert_cmpint(count_colored(figure), ==, 0);
    }

    g_auto(Page) page;
    page_init(&page, figure);
    const PlotKey *keys = (PlotKey *)(gpointer)page.captions.keys->data;
    g_assert_cmpuint(page.captions.keys->len, ==, 8);
    g_assert_cmpstr(keys[0].name, ==, "stable manifold");
    g_assert_cmpint(keys[7].mark, ==, KEY_MIRROR);
    for (int i = 3; i < 7; i++) {
        for (int k = 3; k < i; k++)
            g_assert_true(keys[i].color != keys[k].color || keys[i].dash != keys[k].dash);
    }
}

static void test_point_size(void)
{
    FigureOptions options = COLUMN;
    options.point_size = 12; /* 25 pixels */
    g_autoptr(Figure) figure = figure_of_maps(&options, FIGURE_GRID, 1);
    sample_add_point(figure_get_scene(figure, 0), (PendulumPoint){0.4, 0}, 0x0000FF);
    g_autoptr(cairo_surface_t) image = decode(figure);
    PlotArea area = figure_get_area(figure, 0);
    PlotPosition at = plot_area_project(&area, (PendulumPoint){0.4, 0});
    int width = 0;
    for (int x = -30; x <= 30; x++)
        width += color_red(sample_pixel(image, (int)(at.x * area.scale) + x,
                                        (int)(at.y * area.scale))) < 0.5;
    g_assert_cmpfloat_with_epsilon(width, 25, 1.5);
}

static void test_units(void)
{
    static const struct {
        gboolean degrees, si;
        const char *x, *y;
    } CASES[] = {{FALSE, FALSE, "θ1 (rad)", "L1"}, {TRUE, TRUE, "θ1 (°)", "L1 (kg m²/s)"}};
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        FigureOptions options = COLUMN;
        options.degrees = CASES[i].degrees;
        options.si = CASES[i].si;
        g_autoptr(Figure) figure = figure_of_maps(&options, FIGURE_GRID, 1);
        g_auto(Page) page;
        page_init(&page, figure);
        g_auto(AxesText) text = axes_get_text(&page.axes[0], &page.areas[0]);
        g_assert_cmpstr(text.x_caption, ==, CASES[i].x);
        g_assert_cmpstr(text.y_caption, ==, CASES[i].y);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/figure-page/sizes-as-typed", test_sizes_as_typed);
    g_test_add_func("/figure-page/png-records-its-resolution", test_png_records_its_resolution);
    g_test_add_func("/figure-page/text-is-sized-in-points", test_text_is_sized_in_points);
    g_test_add_func("/figure-page/too-little-room", test_too_little_room);
    g_test_add_func("/figure-page/panels-keep-apart", test_panels_keep_apart);
    g_test_add_func("/figure-page/common-words-stand-once", test_common_words_stand_once);
    g_test_add_func("/figure-page/titles", test_titles);
    g_test_add_func("/figure-page/releases-have-one-scale", test_releases_have_one_scale);
    g_test_add_func("/figure-page/zooms-are-boxed", test_zooms_are_boxed);
    g_test_add_func("/figure-page/heat-key", test_heat_key_stands_beside_the_map);
    g_test_add_func("/figure-page/monochrome", test_monochrome);
    g_test_add_func("/figure-page/point-size", test_point_size);
    g_test_add_func("/figure-page/units", test_units);
    return g_test_run();
}
