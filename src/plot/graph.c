#include "plot/graph.h"

#include "plot/color-scale.h"
#include "plot/key.h"

#include <math.h>

static const double MARGIN = 0.05; /* of a fitted range */
/* Logical pixels. */
static const double DOT_RADIUS = 3, LINE_WIDTH = 1.5, LEGEND_ROOM = 20, LEGEND_REACH = 18;
static const double READING_REACH = 10;
/* Away from the curves, a reading goes by x: a step in y counts for this much of one in x. */
static const double READING_Y_WEIGHT = 0.02;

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
    Graph *graph = g_rc_box_new(Graph);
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

static void graph_clear(gpointer data)
{
    Graph *graph = data;
    g_free(graph->x_label);
    g_free(graph->y_label);
    g_free(graph->title);
    g_array_unref(graph->curves);
}

Graph *graph_ref(Graph *graph)
{
    return g_rc_box_acquire(graph);
}

void graph_unref(Graph *graph)
{
    g_rc_box_release_full(graph, graph_clear);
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

PendulumPoint graph_to_axes(const Graph *graph, GraphPoint point)
{
    return (PendulumPoint){graph->x_logarithmic ? log10(point.x) : point.x,
                           graph->y_logarithmic ? log10(point.y) : point.y};
}

GraphPoint graph_from_axes(const Graph *graph, PendulumPoint point)
{
    return (GraphPoint){graph->x_logarithmic ? pow(10, point.angle) : point.angle,
                        graph->y_logarithmic ? pow(10, point.momentum) : point.momentum};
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

/* Whether the point, or a line from it, lies between the limits of x. */
static gboolean is_near_limits(const Graph *graph, const Curve *curve, size_t index)
{
    Range span = {NAN, NAN};
    for (size_t i = index - (index > 0); i < MIN(index + 2, curve->count); i++) {
        if (i == index || curve->style != GRAPH_DOTS)
            widen(&span, curve->points[i].x);
    }
    return !(span.max < graph->limits.x_min || span.min > graph->limits.x_max);
}

Viewport graph_fit(const Graph *graph)
{
    Range x = {NAN, NAN};
    Range y = {NAN, NAN};
    for (guint i = 0; i < graph->curves->len; i++) {
        const Curve *curve = get_curve(graph, i);
        for (size_t j = 0; j < curve->count; j++) {
            PendulumPoint point = graph_to_axes(graph, curve->points[j]);
            if (is_drawable(point) && is_near_limits(graph, curve, j)) {
                widen(&x, point.angle);
                widen(&y, point.momentum);
            }
        }
    }

    PendulumPoint low =
        graph_to_axes(graph, (GraphPoint){graph->limits.x_min, graph->limits.y_min});
    PendulumPoint high =
        graph_to_axes(graph, (GraphPoint){graph->limits.x_max, graph->limits.y_max});
    x = fit(x, (Range){low.angle, high.angle}, 0);
    y = fit(y, (Range){low.momentum, high.momentum}, MARGIN);
    return (Viewport){x.min, x.max, y.min, y.max};
}

Viewport graph_fit_within(const Graph *graph, const Viewport *limits)
{
    Graph limited = *graph;
    if (!isnan(limits->x_min)) {
        limited.limits.x_min = limits->x_min;
        limited.limits.x_max = limits->x_max;
    }
    if (!isnan(limits->y_min)) {
        limited.limits.y_min = limits->y_min;
        limited.limits.y_max = limits->y_max;
    }
    return graph_fit(&limited);
}

PlotArea graph_place(const Graph *graph, const PlotCanvas *canvas, const Viewport *viewport)
{
    return axes_place(canvas, viewport, has_legend(graph));
}

static void draw_line(cairo_t *cr, const Graph *graph, const Curve *curve, const PlotArea *area)
{
    PlotPosition last = {NAN, NAN};
    for (size_t i = 0; i < curve->count; i++) {
        PendulumPoint point = graph_to_axes(graph, curve->points[i]);
        if (!is_drawable(point)) {
            cairo_new_sub_path(cr);
            last.x = NAN;
            continue;
        }
        PlotPosition at = plot_area_project(area, point);
        if (fabs(at.x - last.x) + fabs(at.y - last.y) <
            1 / area->scale) /* stroking is the costly part */
            continue;
        if (!isnan(last.x))
            plot_area_add_segment(area, cr, last, at);
        last = at;
    }
    cairo_stroke(cr);
}

static void draw_dots(cairo_t *cr, const Graph *graph, const Curve *curve, const PlotArea *area)
{
    double radius = plot_area_dot_radius(area, DOT_RADIUS / sqrt(plot_area_mark_scale(area)));
    for (size_t i = 0; i < curve->count; i++) {
        PendulumPoint point = graph_to_axes(graph, curve->points[i]);
        PlotPosition at = plot_area_project(area, point);
        if (is_drawable(point) && plot_area_contains(area, at, 1)) {
            cairo_new_sub_path(cr);
            cairo_arc(cr, at.x, at.y, radius, 0, 2 * G_PI);
        }
    }
    cairo_fill(cr);
}

/* Where the curve's colour first comes among those of the legend; 0 if it is not there. */
static guint rank_color(const Graph *graph, Color color)
{
    guint rank = 0;
    const Curve *previous = NULL;
    for (guint i = 0; i < graph->curves->len; i++) {
        const Curve *curve = get_curve(graph, i);
        if (!curve->name)
            continue;
        rank += previous && previous->color != curve->color;
        if (curve->color == color)
            return rank;
        previous = curve;
    }
    return 0;
}

/* Whether a dashed curve of its own colour is meant to lie on the others, as a model on its data.
 */
static gboolean has_overlay(const Graph *graph)
{
    for (guint i = 0; i < graph->curves->len; i++) {
        const Curve *curve = get_curve(graph, i);
        if (curve->style == GRAPH_DASHED && curve->name && rank_color(graph, curve->color) > 0)
            return TRUE;
    }
    return FALSE;
}

/* In monochrome, the colours of the legend become ink and grey by turns, and then broken lines.
 * An overlay is always in ink, so beneath it they are two greys. */
static PlotKey key_of(const Graph *graph, const Curve *curve, const PlotTheme *theme)
{
    static const PlotDash DASHES[] = {PLOT_SOLID, PLOT_DOTTED, PLOT_DASH_DOTTED};
    PlotKey key = {curve->name, curve->color, curve->style == GRAPH_DOTS ? KEY_DOT : KEY_LINE,
                   .is_plain = graph->has_plain_names};
    if (theme->mono) {
        guint rank = rank_color(graph, curve->color);
        key.color = rank % 2 || curve->style == GRAPH_GUIDE ? theme->outline : theme->ink;
        key.dash = DASHES[rank / 2 % G_N_ELEMENTS(DASHES)];
        if (curve->style == GRAPH_LINE && has_overlay(graph))
            key.color = color_mix(key.color, theme->paper, 0.45);
    }
    if (curve->style == GRAPH_DASHED) {
        key.dash = PLOT_DASHED;
        key.color = has_overlay(graph) ? theme->ink : key.color;
    }
    return key;
}

void graph_list_keys(const Graph *graph, const PlotTheme *theme, GArray *keys)
{
    for (guint i = 0; i < graph->curves->len; i++) {
        if (get_curve(graph, i)->name)
            keys_add(keys, key_of(graph, get_curve(graph, i), theme));
    }
}

static void draw_curve(cairo_t *cr, const Graph *graph, const Curve *curve, const PlotArea *area,
                       const PlotTheme *theme)
{
    PlotKey key = key_of(graph, curve, theme);
    double width = LINE_WIDTH * (area->style.in_print ? 0.7 : 1);
    if (has_overlay(graph))
        width *= curve->style == GRAPH_DASHED ? 0.7 : 1.7;
    plot_set_color(cr, key.color, 1);
    if (curve->style != GRAPH_DOTS) {
        cairo_save(cr);
        cairo_rectangle(cr, area->x, area->y, area->width, area->height);
        cairo_clip(cr);
        cairo_set_line_width(cr, curve->style == GRAPH_GUIDE ? width / 2 : width);
        plot_set_dash(cr, key.dash);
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
    double x = plot_area_project(area, graph_to_axes(graph, (GraphPoint){graph->cursor, 1})).x;
    if (!(x >= area->x && x <= area->x + area->width))
        return;
    plot_set_color(cr, theme->ink, 0.5);
    cairo_rectangle(cr, floor(x), area->y, 1, area->height);
    cairo_fill(cr);
}

Axes graph_get_axes(const Graph *graph)
{
    return (Axes){{graph->x_label, graph->x_unit, graph->x_logarithmic},
                  {graph->y_label, graph->y_unit, graph->y_logarithmic},
                  .si = graph->si};
}

void graph_draw_inside(cairo_t *cr, const Graph *graph, const PlotArea *area,
                       const PlotTheme *theme)
{
    for (guint i = 0; i < graph->curves->len; i++)
        draw_curve(cr, graph, get_curve(graph, i), area, theme);
}

void graph_draw(cairo_t *cr, const Graph *graph, const PlotArea *area, const PlotTheme *theme)
{
    Axes axes = graph_get_axes(graph);
    axes_draw(cr, &axes, area, theme);
    draw_cursor(cr, graph, area, theme);
    graph_draw_inside(cr, graph, area, theme);

    /* Above the axes, where it hides no data. */
    g_autoptr(GArray) keys = keys_new();
    graph_list_keys(graph, theme, keys);
    double left = area->width < 16 * LEGEND_REACH ? LEGEND_REACH / 2 : area->x - LEGEND_REACH;
    keys_draw_row(cr, keys, (PlotPosition){left, area->y - LEGEND_ROOM},
                  area->x + area->width + LEGEND_REACH - left, theme);
}

/* A point within reach ranks before all that are not. */
static double rank_for_reading(PlotPosition point, PlotPosition cursor)
{
    double dx = fabs(point.x - cursor.x), dy = fabs(point.y - cursor.y);
    double distance = sqrt(dx * dx + dy * dy);
    return distance < READING_REACH ? distance : READING_REACH + dx + READING_Y_WEIGHT * dy;
}

GraphReading graph_read(const Graph *graph, const PlotArea *area, PlotPosition cursor)
{
    GraphPoint own = graph_from_axes(graph, plot_area_unproject(area, cursor));
    GraphPoint next = graph_from_axes(
        graph, plot_area_unproject(area, (PlotPosition){cursor.x + 1, cursor.y - 1}));
    GraphReading reading = {own, cursor};
    double best = INFINITY;
    for (guint i = 0; i < graph->curves->len; i++) {
        const Curve *curve = get_curve(graph, i);
        gboolean is_guide = curve->style == GRAPH_GUIDE;
        for (size_t j = 0; j < curve->count && !is_guide; j++) {
            PlotPosition at = plot_area_project(area, graph_to_axes(graph, curve->points[j]));
            double rank = rank_for_reading(at, cursor);
            if (rank <= best && plot_area_contains(area, at, 0.5)) {
                best = rank;
                reading = (GraphReading){curve->points[j], at, TRUE, curve->name, curve->color};
            }
        }
    }
    reading.cursor = own;
    reading.pixel = (GraphPoint){next.x - own.x, next.y - own.y};
    return reading;
}
