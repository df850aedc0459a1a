#include "plot/graph.h"

#include <math.h>

static const PlotCanvas CANVAS = {400, 240, 1};
static const Color RED = 0xFF0000;

/* How many columns of the picture the curve touches. */
static int count_columns_in(const Graph *graph, Viewport view)
{
    PlotArea area = graph_place(graph, &CANVAS, &view);
    g_autoptr(cairo_surface_t) image =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, (int)CANVAS.width, (int)CANVAS.height);
    g_autoptr(cairo_t) cr = cairo_create(image);
    graph_draw(cr, graph, &area, plot_theme(FALSE));
    g_assert_cmpint(cairo_status(cr), ==, CAIRO_STATUS_SUCCESS);
    cairo_surface_flush(image);

    const guint32 *pixels = (const guint32 *)(gpointer)cairo_image_surface_get_data(image);
    int columns = 0;
    for (size_t x = 0; x < (size_t)CANVAS.width; x++) {
        gboolean touched = FALSE;
        for (size_t y = 0; y < (size_t)CANVAS.height; y++) {
            guint32 pixel = pixels[y * (size_t)CANVAS.width + x];
            touched |= (pixel & RED) > 0x400000 && (pixel & 0xFFFF) == 0;
        }
        columns += touched;
    }
    return columns;
}

static int count_columns(const Graph *graph)
{
    return count_columns_in(graph, graph_fit(graph));
}

static void test_nan_breaks_the_line(void)
{
    GraphPoint points[] = {{0, 0}, {1, 1}, {2, 1}, {3, 1}, {4, 0}};
    g_autoptr(Graph) whole = graph_new("x", "y");
    graph_add_curve(whole, NULL, RED, GRAPH_LINE, points, 5);
    points[2].y = NAN;
    g_autoptr(Graph) broken = graph_new("x", "y");
    graph_add_curve(broken, NULL, RED, GRAPH_LINE, points, 5);
    g_assert_cmpfloat_with_epsilon((double)count_columns(broken) / count_columns(whole), 0.5, 0.03);
}

static void test_constant_and_missing_data(void)
{
    g_autoptr(Graph) graph = graph_new("x", "y");
    graph->y_logarithmic = TRUE;
    g_assert_cmpint(count_columns(graph), ==, 0);
    graph_add_curve(graph, NULL, RED, GRAPH_LINE, (GraphPoint[]){{0, 0}, {1, 7}, {2, 7}}, 3);
    g_assert_cmpint(count_columns(graph), >, 290);
}

/* A slope of 2 crosses half of a square view, however far away the line's ends are. */
static void test_zoom_keeps_slopes(void)
{
    g_autoptr(Graph) graph = graph_new("x", "y");
    graph_add_curve(graph, NULL, RED, GRAPH_LINE, (GraphPoint[]){{-1, -2}, {3, 6}}, 2);
    for (int digits = 1; digits <= 10; digits++) {
        double half = pow(10, -digits);
        int columns = count_columns_in(graph, (Viewport){-half, half, -half, half});
        g_assert_cmpfloat_with_epsilon(columns, 306 / 2.0, 4);
    }
}

static GraphReading read_at(const Graph *graph, GraphPoint point)
{
    Viewport whole = graph_fit(graph);
    PlotArea area = graph_place(graph, &CANVAS, &whole);
    return graph_read(graph, &area, plot_area_project(&area, graph_to_axes(graph, point)));
}

static void test_reading(void)
{
    g_autoptr(Graph) graph = graph_new("x", "y");
    graph->x_logarithmic = TRUE;
    graph->limits = (Viewport){0.01, 100, 0, 1};
    GraphReading reading = read_at(graph, (GraphPoint){3, 0.25});
    g_assert_false(reading.on_curve);
    g_assert_cmpfloat_with_epsilon(reading.point.x, 3, 1e-12);

    graph_add_curve(graph, "low", RED, GRAPH_LINE, (GraphPoint[]){{1, 0.1}, {2, 0.5}, {3, NAN}}, 3);
    graph_add_curve(graph, "high", RED, GRAPH_LINE, (GraphPoint[]){{1, 0.95}, {3, 7}}, 2);
    graph_add_curve(graph, NULL, RED, GRAPH_GUIDE, (GraphPoint[]){{1, 0.5}, {9, 0.5}}, 2);
    g_assert_cmpstr(read_at(graph, (GraphPoint){1, 0.5}).name, ==, "low");
    g_assert_cmpfloat(read_at(graph, (GraphPoint){1, 0.5}).point.y, ==, 0.1);
    g_assert_cmpstr(read_at(graph, (GraphPoint){1.1, 0.6}).name, ==, "high");
    g_assert_cmpfloat(read_at(graph, (GraphPoint){3, 1}).point.x, ==, 2);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/graph/nan", test_nan_breaks_the_line);
    g_test_add_func("/graph/constant", test_constant_and_missing_data);
    g_test_add_func("/graph/zoom", test_zoom_keeps_slopes);
    g_test_add_func("/graph/reading", test_reading);
    return g_test_run();
}
