#include "tasks/orbits/orbit-export.h"

#include <math.h>

enum {
    ORBIT_COLUMNS = 8,
    MAX_COLUMNS = ORBIT_COLUMNS + 4,
};

static const char *angle_name(const Model *model)
{
    return model->section == PENDULUM_SECTION_THETA1 ? "theta2" : "theta1";
}

static const char *momentum_name(const Model *model)
{
    return model->section == PENDULUM_SECTION_THETA1 ? "L2" : "L1";
}

Table *tree_table_open(const char *path, const Model *model, const BranchRange *range,
                       gboolean named, GError **error)
{
    Column columns[MAX_COLUMNS] = {
        {"energy", COLUMN_REAL},
        {"period", COLUMN_COUNT},
        {angle_name(model), COLUMN_REAL},
        {momentum_name(model), COLUMN_REAL},
        {"time", COLUMN_REAL},
        {"trace", COLUMN_REAL},
        {"turns1", COLUMN_INTEGER},
        {"turns2", COLUMN_INTEGER},
    };
    size_t count = ORBIT_COLUMNS;
    if (range->parameter != ORBIT_ENERGY)
        columns[count++] = (Column){MODEL_PARAMETERS[range->parameter].name, COLUMN_REAL};
    if (named) {
        columns[count++] = (Column){"branch", COLUMN_TEXT};
        columns[count++] = (Column){"parent", COLUMN_TEXT};
        columns[count++] = (Column){"event", COLUMN_TEXT, 16};
    }
    return table_open(path, columns, count, error);
}

static gboolean commit(Table *table, GError **error)
{
    return table_end_part(table, 0, error) && table_commit(table, error);
}

gboolean tree_table_write(Table *table, const BranchTree *tree, gboolean named, GError **error)
{
    for (guint i = 0; i < tree->branches->len; i++) {
        const TreeBranch *branch = branch_tree_get(tree, i);
        const char *parent =
            branch->parent < 0 ? NULL : branch_tree_get(tree, branch->parent)->name;
        /* A daughter's birth is a row of its parent. */
        for (guint k = parent != NULL; k < branch->steps->len; k++) {
            const BranchStep *step = tree_branch_step(branch, k);
            const Orbit *orbit = step->orbit;
            Cell cells[MAX_COLUMNS] = {
                {.real = orbit->energy},          {.count = (guint64)orbit->period},
                {.real = orbit->points[0].angle}, {.real = orbit->points[0].momentum},
                {.real = orbit->duration},        {.real = orbit->trace},
                {.integer = orbit->turns1},       {.integer = orbit->turns2},
            };
            Cell *next = cells + ORBIT_COLUMNS;
            if (tree->range.parameter != ORBIT_ENERGY)
                next++->real = step->value;
            if (named) {
                next[0].text = branch->name;
                next[1].text = parent;
                next[2].text = branch_event_name(step->event);
            }
            if (!table_add_row(table, 0, cells, error))
                return FALSE;
        }
    }
    return commit(table, error);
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

Table *manifold_table_open(const char *path, const Model *model, GError **error)
{
    const Column columns[] = {{"kind", COLUMN_TEXT, 8},
                              {"piece", COLUMN_COUNT},
                              {angle_name(model), COLUMN_REAL},
                              {momentum_name(model), COLUMN_REAL}};
    return table_open(path, columns, G_N_ELEMENTS(columns), error);
}

/* Pieces are numbered on through both kinds, so the number alone tells them apart. */
gboolean manifold_table_write(Table *table, const Manifolds *manifolds, GError **error)
{
    static const ManifoldKind KINDS[] = {MANIFOLD_STABLE, MANIFOLD_UNSTABLE};
    guint64 piece = 0;
    for (size_t k = 0; k < G_N_ELEMENTS(KINDS); k++) {
        g_autoptr(GBytes) bytes = manifolds_join(manifolds, KINDS[k]);
        gsize size;
        const PendulumPoint *points = g_bytes_get_data(bytes, &size);
        for (size_t i = 0; i < size / sizeof *points; i++) {
            if (isnan(points[i].angle))
                continue;
            piece += i == 0 || isnan(points[i - 1].angle);
            const Cell cells[] = {{.text = KINDS[k] == MANIFOLD_STABLE ? "stable" : "unstable"},
                                  {.count = piece},
                                  {.real = points[i].angle},
                                  {.real = points[i].momentum}};
            if (!table_add_row(table, 0, cells, error))
                return FALSE;
        }
    }
    return commit(table, error);
}
