/* Orbits, branches and manifolds as tables and graphs. A NULL path is standard output. */
#pragma once

#include "plot/orbit-overlay.h"
#include "store/tables/table.h"
#include "tasks/orbits/branch-tree.h"

/* A row for each, and then the number of its trajectory. */
gboolean orbits_table_write(const char *path, const Model *model, const Orbit *const *orbits,
                            const guint *numbers, guint count, GError **error);

/* These two take at least one tree, and all share a model and what is varied. The table has the
 * orbit's columns, then the parameter if one varies, then the branch's if they go round folds. */
gboolean trees_table_write(const char *path, const BranchTree *const *trees, guint count,
                           GError **error);
Graph *tree_graph_new(const BranchTree *const *trees, guint count, BranchQuantity quantity);
/* Says what the kinds of line mean. */
void tree_graph_add_legend(Graph *graph);
/* The energies around the trees' events, and up to `energy` unless that is NaN. */
ValueRange trees_eventful_range(const BranchTree *const *trees, guint count, double energy);
/* The trace of one branch. */
Graph *tree_branch_graph_new(const BranchTree *tree, const TreeBranch *branch);

/* The PendulumPoint of every curve of one kind, with a NaN wherever the pen lifts. */
GBytes *manifolds_join(const Manifolds *manifolds, ManifoldKind kind);
/* NULL if the finished curves have their full length. */
char *manifolds_describe_shortfall(const Manifolds *manifolds);

/* Those of one orbit. */
typedef struct {
    GBytes *points[2]; /* for each ManifoldKind, from manifolds_join() */
    guint number;      /* of its trajectory, or 0 */
} ManifoldPair;

void manifold_pair_clear(gpointer pair);
/* kind, piece and the point; then the trajectory, if the first has a number. */
gboolean manifold_table_write(const char *path, const Model *model, const ManifoldPair *pairs,
                              guint count, GError **error);
