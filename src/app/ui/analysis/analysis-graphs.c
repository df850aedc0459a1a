#include "app/ui/analysis/analysis-graphs.h"

#include <glib/gi18n.h>
#include <math.h>

static const Color LINE_COLOR = 0x1F7FC4, GUIDE_COLOR = 0x8C8E94, CHANGE_COLOR = 0xE01B24;

static GArray *new_points(void)
{
    return g_array_new(FALSE, FALSE, sizeof(GraphPoint));
}

static void add_point(GArray *points, double x, double y)
{
    GraphPoint point = {x, y};
    g_array_append_val(points, point);
}

static void add_curve(Graph *graph, Color color, GraphStyle style, const GArray *points)
{
    graph_add_curve(graph, NULL, color, style, (const GraphPoint *)(gpointer)points->data,
                    points->len);
}

Graph *dp_graph_of_branch(const BranchStep *steps, size_t count, double energy)
{
    g_autoptr(GArray) trace = new_points();
    g_autoptr(GArray) changes = new_points();
    for (size_t i = 0; i < count; i++) {
        add_point(trace, steps[i].orbit.energy, steps[i].orbit.trace);
        if (steps[i].changes_stability)
            add_point(changes, steps[i].orbit.energy, steps[i].orbit.trace);
    }
    double low = steps[0].orbit.energy;
    double high = steps[count - 1].orbit.energy;
    const GraphPoint stable_band[] = {{low, 2}, {high, 2}, {NAN, NAN}, {low, -2}, {high, -2}};

    Graph *graph = graph_new("E", _("trace"));
    graph->x_logarithmic = high > 10 * low;
    graph->limits = (Viewport){NAN, NAN, -4.5, 4.5};
    graph->cursor = energy;
    graph_add_curve(graph, NULL, GUIDE_COLOR, GRAPH_DASHED, stable_band, G_N_ELEMENTS(stable_band));
    add_curve(graph, LINE_COLOR, GRAPH_LINE, trace);
    add_curve(graph, CHANGE_COLOR, GRAPH_DOTS, changes);
    return graph;
}

Graph *dp_graph_of_shares(const GArray *shares, double energy)
{
    const DpShare *all = (const DpShare *)(gpointer)shares->data;
    g_autoptr(GArray) points = new_points();
    for (guint i = 0; i < shares->len; i++) {
        if (all[i].samples > 0)
            add_point(points, all[i].energy, 100 * all[i].share);
    }

    Graph *graph = graph_new("E", _("% chaotic"));
    graph->x_logarithmic = TRUE;
    graph->limits = (Viewport){all[0].energy, all[shares->len - 1].energy, -4, 104};
    graph->cursor = energy;
    add_curve(graph, LINE_COLOR, GRAPH_LINE_AND_DOTS, points);
    return graph;
}

Graph *dp_graph_of_convergence(const LyapunovRecord *record, Color color)
{
    g_autoptr(GArray) points = new_points();
    for (size_t i = 0; i < record->count; i++)
        add_point(points, record->times[i], record->exponents[i]);

    Graph *graph = graph_new("t", "λ");
    graph->x_logarithmic = graph->y_logarithmic = TRUE;
    add_curve(graph, color, GRAPH_LINE, points);
    return graph;
}
