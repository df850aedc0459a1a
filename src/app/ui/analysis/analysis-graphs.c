#include "app/ui/analysis/analysis-graphs.h"

#include <glib/gi18n.h>
#include <math.h>

static const Color LINE_COLOR = 0x1F7FC4;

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

Graph *dp_graph_of_branch(const BranchTree *tree, const TreeBranch *branch, double energy)
{
    const BranchStep *steps = tree_branch_step(branch, 0);
    Graph *graph =
        branch_graph_new(&tree->model, "E", BRANCH_TRACE, branch_values(steps, branch->steps->len));
    graph->cursor = energy;
    branch_graph_add(graph, steps, branch->steps->len, BRANCH_TRACE, LINE_COLOR);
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
