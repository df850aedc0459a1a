#include "tasks/orbits/orbit-export.h"
#include "store/tables/crossing-table.h"

#include <glib/gi18n.h>
#include <math.h>

enum {
    ORBIT_COLUMNS = 8,
    MAX_COLUMNS = ORBIT_COLUMNS + 4,
    BRANCH_COLOR = 0x1F7FC4,
    LEGEND_COLOR = 0x7A8290,
};

static const double EVENT_MARGIN = 3; /* a factor */

static Table *open_table(const char *path, const Model *model, const Column *more, size_t count,
                         GError **error)
{
    Column columns[MAX_COLUMNS] = {
        {"energy", COLUMN_REAL},
        {"period", COLUMN_COUNT},
        {section_names(model->section).angle, COLUMN_REAL},
        {section_names(model->section).momentum, COLUMN_REAL},
        {"time", COLUMN_REAL},
        {"trace", COLUMN_REAL},
        {"turns1", COLUMN_INTEGER},
        {"turns2", COLUMN_INTEGER},
    };
    memcpy(columns + ORBIT_COLUMNS, more, count * sizeof *more);
    return table_open(path, columns, ORBIT_COLUMNS + count, error);
}

static gboolean add_row(Table *table, const Orbit *orbit, const Cell *more, size_t count,
                        GError **error)
{
    Cell cells[MAX_COLUMNS] = {
        {.real = orbit->energy},          {.count = (guint64)orbit->period},
        {.real = orbit->points[0].angle}, {.real = orbit->points[0].momentum},
        {.real = orbit->duration},        {.real = orbit->trace},
        {.integer = orbit->turns1},       {.integer = orbit->turns2},
    };
    memcpy(cells + ORBIT_COLUMNS, more, count * sizeof *more);
    return table_add_row(table, 0, cells, error);
}

gboolean orbits_table_write(const char *path, const Model *model, const Orbit *const *orbits,
                            const guint *numbers, guint count, GError **error)
{
    g_autoptr(Table) table =
        open_table(path, model, &(Column){"trajectory", COLUMN_COUNT}, 1, error);
    gboolean done = table != NULL;
    for (guint i = 0; done && i < count; i++)
        done = add_row(table, orbits[i], &(Cell){.count = numbers[i]}, 1, error);
    return done && table_finish(table, error);
}

/* `first` and `count` choose among the columns of trees_table_write(). */
static gboolean add_tree(Table *table, const BranchTree *tree, size_t first, size_t count,
                         GError **error)
{
    for (guint i = 0; i < tree->branches->len; i++) {
        const TreeBranch *branch = branch_tree_get(tree, i);
        const char *parent =
            branch->parent < 0 ? NULL : branch_tree_get(tree, branch->parent)->name;
        /* A daughter's birth is a row of its parent. */
        for (guint k = parent != NULL; k < branch->steps->len; k++) {
            const BranchStep *step = tree_branch_step(branch, k);
            const Cell cells[] = {{.real = step->value},
                                  {.text = branch->name},
                                  {.text = parent},
                                  {.text = branch_event_name(step->event)}};
            if (!add_row(table, step->orbit, cells + first, count, error))
                return FALSE;
        }
    }
    return TRUE;
}

gboolean trees_table_write(const char *path, const BranchTree *const *trees, guint count,
                           GError **error)
{
    const BranchRange *range = &trees[0]->range;
    gboolean by_energy = range->parameter == ORBIT_ENERGY;
    const Column columns[] = {
        {by_energy ? NULL : MODEL_PARAMETERS[range->parameter].name, COLUMN_REAL},
        {"branch", COLUMN_TEXT},
        {"parent", COLUMN_TEXT},
        {"event", COLUMN_TEXT, 16}};
    size_t first = by_energy, used = (range->round_folds ? G_N_ELEMENTS(columns) : 1) - first;
    g_autoptr(Table) table = open_table(path, &trees[0]->model, columns + first, used, error);
    gboolean done = table != NULL;
    for (guint i = 0; done && i < count; i++)
        done = add_tree(table, trees[i], first, used, error);
    return done && table_finish(table, error);
}

static char *make_title(const BranchTree *tree)
{
    int parameter = tree->range.parameter;
    if (parameter == ORBIT_ENERGY)
        return plot_title(&tree->model, NAN, NULL);
    double energy = tree_branch_step(branch_tree_get(tree, 0), 0)->orbit->energy;
    return plot_title_without(&tree->model, energy, parameter);
}

Graph *tree_graph_new(const BranchTree *const *trees, guint count, BranchQuantity quantity)
{
    ValueRange values = {INFINITY, -INFINITY};
    for (guint t = 0; t < count; t++) {
        for (guint i = 0; i < trees[t]->branches->len; i++) {
            const TreeBranch *branch = branch_tree_get(trees[t], i);
            ValueRange own = branch_values(tree_branch_step(branch, 0), branch->steps->len);
            values = (ValueRange){fmin(values.low, own.low), fmax(values.high, own.high)};
        }
    }
    int parameter = trees[0]->range.parameter;
    Graph *graph = branch_graph_new(
        &trees[0]->model, parameter == ORBIT_ENERGY ? "E" : MODEL_PARAMETERS[parameter].symbol,
        quantity, values);
    graph->title = make_title(trees[0]);
    graph->x_unit = parameter == ORBIT_ENERGY ? PLOT_UNIT_ENERGY : PLOT_UNIT_NONE;

    /* Each generation has its colour. */
    for (guint t = 0; t < count; t++) {
        for (guint i = 0; i < trees[t]->branches->len; i++) {
            const TreeBranch *branch = branch_tree_get(trees[t], i);
            branch_graph_add(graph, tree_branch_step(branch, 0), branch->steps->len, quantity,
                             color_from_palette(branch_tree_depth(trees[t], i)));
        }
    }
    return graph;
}

void tree_graph_add_legend(Graph *graph)
{
    graph_add_curve(graph, _("stable"), LEGEND_COLOR, GRAPH_LINE, NULL, 0);
    graph_add_curve(graph, _("unstable"), LEGEND_COLOR, GRAPH_DASHED, NULL, 0);
    graph_add_curve(graph, _("bifurcation"), LEGEND_COLOR, GRAPH_DOTS, NULL, 0);
}

/* The window's branches span eight decades, over most of which nothing happens. */
ValueRange trees_eventful_range(const BranchTree *const *trees, guint count, double energy)
{
    ValueRange all = {INFINITY, -INFINITY}, events = all;
    for (guint t = 0; t < count; t++) {
        const BranchTree *tree = trees[t];
        for (guint i = 0; i < tree->branches->len; i++) {
            const TreeBranch *branch = branch_tree_get(tree, i);
            for (guint k = 0; k < branch->steps->len; k++) {
                const BranchStep *step = tree_branch_step(branch, k);
                all = (ValueRange){fmin(all.low, step->value), fmax(all.high, step->value)};
                if (step->event)
                    events =
                        (ValueRange){fmin(events.low, step->value), fmax(events.high, step->value)};
            }
        }
    }
    if (events.low > events.high)
        return all;
    return (ValueRange){fmax(all.low, fmin(events.low / EVENT_MARGIN, energy)),
                        fmin(all.high, fmax(events.high * EVENT_MARGIN, energy))};
}

Graph *tree_branch_graph_new(const BranchTree *tree, const TreeBranch *branch)
{
    const BranchStep *steps = tree_branch_step(branch, 0);
    Graph *graph =
        branch_graph_new(&tree->model, "E", BRANCH_TRACE, branch_values(steps, branch->steps->len));
    graph->title = make_title(tree);
    graph->x_unit = PLOT_UNIT_ENERGY;
    branch_graph_add(graph, steps, branch->steps->len, BRANCH_TRACE, BRANCH_COLOR);
    return graph;
}

char *manifolds_describe_shortfall(const Manifolds *manifolds)
{
    double completeness = manifolds_completeness(manifolds);
    if (completeness >= 1)
        return NULL;
    return g_strdup_printf(_("the curves reach only %d%% of their length: the orbit is too weakly "
                             "unstable, or they break too often"),
                           (int)(100 * completeness));
}

GBytes *manifolds_join(const Manifolds *manifolds, ManifoldKind kind)
{
    const PendulumPoint lift_pen = {NAN, NAN};
    GByteArray *points = g_byte_array_new();
    for (size_t i = 0; i < manifolds_curve_count(manifolds); i++) {
        ManifoldCurve curve = manifolds_curve(manifolds, i);
        if (curve.kind != kind)
            continue;
        g_byte_array_append(points, (const guint8 *)curve.points, curve.count * sizeof lift_pen);
        g_byte_array_append(points, (const guint8 *)&lift_pen, sizeof lift_pen);
    }
    return g_byte_array_free_to_bytes(points);
}

void manifold_pair_clear(gpointer pair)
{
    for (ManifoldKind kind = MANIFOLD_UNSTABLE; kind <= MANIFOLD_STABLE; kind++)
        g_clear_pointer(&((ManifoldPair *)pair)->points[kind], g_bytes_unref);
}

/* Pieces are numbered on through the table, so the number alone tells them apart. */
static gboolean add_pieces(Table *table, const ManifoldPair *pair, ManifoldKind kind,
                           guint64 *piece, GError **error)
{
    gsize size;
    const PendulumPoint *points = g_bytes_get_data(pair->points[kind], &size);
    for (size_t i = 0; i < size / sizeof *points; i++) {
        if (isnan(points[i].angle))
            continue;
        *piece += i == 0 || isnan(points[i - 1].angle);
        const Cell cells[] = {{.text = kind == MANIFOLD_STABLE ? "stable" : "unstable"},
                              {.count = *piece},
                              {.real = points[i].angle},
                              {.real = points[i].momentum},
                              {.count = pair->number}};
        if (!table_add_row(table, 0, cells, error))
            return FALSE;
    }
    return TRUE;
}

gboolean manifold_table_write(const char *path, const Model *model, const ManifoldPair *pairs,
                              guint count, GError **error)
{
    const Column columns[] = {{"kind", COLUMN_TEXT, 8},
                              {"piece", COLUMN_COUNT},
                              {section_names(model->section).angle, COLUMN_REAL},
                              {section_names(model->section).momentum, COLUMN_REAL},
                              {"trajectory", COLUMN_COUNT}};
    gboolean numbered = count > 0 && pairs->number > 0;
    g_autoptr(Table) table = table_open(path, columns, G_N_ELEMENTS(columns) - !numbered, error);
    gboolean done = table != NULL;
    guint64 piece = 0;
    for (guint i = 0; done && i < count; i++)
        done = add_pieces(table, &pairs[i], MANIFOLD_STABLE, &piece, error) &&
               add_pieces(table, &pairs[i], MANIFOLD_UNSTABLE, &piece, error);
    return done && table_finish(table, error);
}
