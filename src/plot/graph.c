#include "plot/graph.h"

#include "plot/axes.h"
#include "plot/text.h"

#include <math.h>

static const double MARGIN = 0.05; /* of a fitted range */
/* Logical pixels. */
static const double DOT_RADIUS = 3, LINE_WIDTH = 1.5, LEGEND_SIZE = 11.5, LEGEND_GAP = 12;
static const double FAR_OUTSIDE = 1e5; /* Cairo's coordinates are 24-bit */

typedef struct {
    char *name;
    Color color;
    GraphStyle style;
    GraphPoint *points;
    size_t count;
} Curve;

typedef struct {
    double min, max;
} Range;

static void curve_clear(gpointer data)
{
    Curve *curve = data;
    g_free(curve->name);
    g_free(curve->points);
}

Graph *graph_new(const char *x_label, const char *y_label)
{
    Graph *graph = g_new(Graph, 1);
    *graph = (Graph){
        .x_label = g_strdup(x_label),
        .y_label = g_strdup(y_label),
        .limits = {NAN, NAN, NAN, NAN},
        .cursor = NAN,
        .curves = g_array_new(FALSE, FALSE, sizeof(Curve)),
    };
    g_array_set_clear_func(graph->curves, curve_clear);
    return graph;
}

void graph_free(Graph *graph)
{
    g_free(graph->x_label);
    g_free(graph->y_label);
    g_array_unref(graph->curves);
    g_free(graph);
}

void graph_add_curve(Graph *graph, const char *name, Color color, GraphStyle style,
                     const GraphPoint *points, size_t count)
{
    Curve curve = {g_strdup(name), color, style, g_memdup2(points, count * sizeof *points), count};
    g_array_append_val(graph->curves, curve);
}

static const Curve *get_curve(const Graph *graph, guint index)
{
    return &g_array_index(graph->curves, Curve, index);
}

static PendulumPoint on_axes(const Graph *graph, GraphPoint point)
{
    return (PendulumPoint){graph->x_logarithmic ? log10(point.x) : point.x,
                           graph->y_logarithmic ? log10(point.y) : point.y};
}

static gboolean is_drawable(PendulumPoint point)
{
    return isfinite(point.angle) && isfinite(point.momentum);
}

static void widen(Range *range, double value)
{
    *range = (Range){fmin(range->min, value), fmax(range->max, value)};
}

/* Never empty, even without data or with a constant. */
static Range fit(Range data, Range limits, double margin)
{
    if (isnan(data.min))
        data = (Range){0, 1};
    double pad = margin * (data.max - data.min);
    Range range = {isfinite(limits.min) ? limits.min : data.min - pad,
                   isfinite(limits.max) ? limits.max : data.max + pad};
    double size = fmax(fabs(range.min), fabs(range.max));
    if (range.max - range.min > 1e-12 * size)
        return range;

    double half = size > 0 ? size / 10 : 1;
    return isfinite(limits.min) ? (Range){range.min, range.min + 2 * half}
                                : (Range){range.max - half, range.max + half};
}

static gboolean has_legend(const Graph *graph)
{
    for (guint i = 0; i < graph->curves->len; i++) {
        if (get_curve(graph, i)->name)
            return TRUE;
    }
    return FALSE;
}

static PlotArea place(const Graph *graph, const PlotCanvas *canvas)
{
    Range x = {NAN, NAN};
    Range y = {NAN, NAN};
    for (guint i = 0; i < graph->curves->len; i++) {
        const Curve *curve = get_curve(graph, i);
        for (size_t j = 0; j < curve->count; j++) {
            PendulumPoint point = on_axes(graph, curve->points[j]);
            if (is_drawable(point)) {
                widen(&x, point.angle);
                widen(&y, point.momentum);
            }
        }
    }

    PendulumPoint low = on_axes(graph, (GraphPoint){graph->limits.x_min, graph->limits.y_min});
    PendulumPoint high = on_axes(graph, (GraphPoint){graph->limits.x_max, graph->limits.y_max});
    x = fit(x, (Range){low.angle, high.angle}, 0);
    y = fit(y, (Range){low.momentum, high.momentum}, MARGIN);
    return axes_place(canvas, &(Viewport){x.min, x.max, y.min, y.max}, has_legend(graph));
}

static PlotPosition project(const PlotArea *area, PendulumPoint point)
{
    return plot_area_clamp(area, plot_area_project(area, point), FAR_OUTSIDE);
}

static void draw_line(cairo_t *cr, const Graph *graph, const Curve *curve, const PlotArea *area)
{
    static const double dashes[] = {4, 3};
    PlotPosition last = {NAN, NAN};
    for (size_t i = 0; i < curve->count; i++) {
        PendulumPoint point = on_axes(graph, curve->points[i]);
        if (!is_drawable(point)) {
            cairo_new_sub_path(cr);
            last.x = NAN;
            continue;
        }
        PlotPosition at = project(area, point);
        if (fabs(at.x - last.x) + fabs(at.y - last.y) < 1) /* stroking is the costly part */
            continue;
        cairo_line_to(cr, at.x, at.y);
        last = at;
    }
    cairo_set_dash(cr, dashes, curve->style == GRAPH_DASHED ? 2 : 0, 0);
    cairo_stroke(cr);
}

static void draw_dots(cairo_t *cr, const Graph *graph, const Curve *curve, const PlotArea *area)
{
    for (size_t i = 0; i < curve->count; i++) {
        PendulumPoint point = on_axes(graph, curve->points[i]);
        PlotPosition at = project(area, point);
        if (is_drawable(point) && plot_area_contains(area, at, 1)) {
            cairo_new_sub_path(cr);
            cairo_arc(cr, at.x, at.y, DOT_RADIUS, 0, 2 * G_PI);
        }
    }
    cairo_fill(cr);
}

static void draw_curve(cairo_t *cr, const Graph *graph, const Curve *curve, const PlotArea *area)
{
    plot_set_color(cr, curve->color, 1);
    if (curve->style != GRAPH_DOTS) {
        cairo_save(cr);
        cairo_rectangle(cr, area->x, area->y, area->width, area->height);
        cairo_clip(cr);
        cairo_set_line_width(cr, LINE_WIDTH);
        cairo_set_line_join(cr, CAIRO_LINE_JOIN_BEVEL);
        draw_line(cr, graph, curve, area);
        cairo_restore(cr);
    }
    if (curve->style == GRAPH_DOTS || curve->style == GRAPH_LINE_AND_DOTS)
        draw_dots(cr, graph, curve, area);
}

static void draw_cursor(cairo_t *cr, const Graph *graph, const PlotArea *area,
                        const PlotTheme *theme)
{
    double x = plot_area_project(area, on_axes(graph, (GraphPoint){graph->cursor, 1})).x;
    if (!(x >= area->x && x <= area->x + area->width))
        return;
    plot_set_color(cr, theme->ink, 0.5);
    cairo_rectangle(cr, floor(x), area->y, 1, area->height);
    cairo_fill(cr);
}

/* In a row above the axes, where it hides no data. Each entry gets room by its length. */
static void draw_legend(cairo_t *cr, const Graph *graph, const PlotArea *area,
                        const PlotTheme *theme)
{
    const double letter = 0.58 * LEGEND_SIZE;
    double wanted = 0;
    for (guint i = 0; i < graph->curves->len; i++) {
        const char *name = get_curve(graph, i)->name;
        wanted += name ? letter * (double)g_utf8_strlen(name, -1) + 2 * LEGEND_GAP : 0;
    }
    double right = area->x + area->width + LEGEND_GAP;
    double x = CLAMP(right - wanted, LEGEND_GAP, area->x);
    double squeeze = fmin((right - x) / wanted, 1);
    double y = area->y - LEGEND_GAP;

    for (guint i = 0; i < graph->curves->len; i++) {
        const Curve *curve = get_curve(graph, i);
        if (!curve->name)
            continue;
        double width = squeeze * letter * (double)g_utf8_strlen(curve->name, -1);
        plot_set_color(cr, curve->color, 1);
        cairo_arc(cr, x + DOT_RADIUS, y, DOT_RADIUS + 0.5, 0, 2 * G_PI);
        cairo_fill(cr);
        plot_set_color(cr, theme->ink, 0.85);
        text_draw(cr, curve->name, (PlotPosition){x + squeeze * LEGEND_GAP, y},
                  &(TextStyle){LEGEND_SIZE, 0, 0.5, width + LEGEND_GAP / 2, .formula = TRUE});
        x += width + 2 * squeeze * LEGEND_GAP;
    }
}

void graph_draw(cairo_t *cr, const Graph *graph, const PlotCanvas *canvas, const PlotTheme *theme)
{
    PlotArea area = place(graph, canvas);
    Axes axes = {graph->x_label, graph->y_label, NULL, graph->x_logarithmic, graph->y_logarithmic};
    axes_draw(cr, &axes, &area, theme);
    draw_cursor(cr, graph, &area, theme);
    for (guint i = 0; i < graph->curves->len; i++)
        draw_curve(cr, graph, get_curve(graph, i), &area);
    if (has_legend(graph))
        draw_legend(cr, graph, &area, theme);
}

double graph_x_at(const Graph *graph, const PlotCanvas *canvas, double position)
{
    PlotArea area = place(graph, canvas);
    double x =
        plot_area_unproject(&area, plot_area_clamp(&area, (PlotPosition){position}, 0)).angle;
    return graph->x_logarithmic ? pow(10, x) : x;
}
