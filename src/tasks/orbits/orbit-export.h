/* Branches and manifolds as tables and pictures. */
#pragma once

#include "plot/orbit-overlay.h"
#include "store/tables/table.h"
#include "tasks/orbits/branch-tree.h"

/* The orbit's columns, then the parameter if one varies, then the branch's if `named`. A NULL path
 * is standard output. */
Table *tree_table_open(const char *path, const Model *model, const BranchRange *range,
                       gboolean named, GError **error);
/* Commits the table, which was opened for the tree's model and range. */
gboolean tree_table_write(Table *table, const BranchTree *tree, gboolean named, GError **error);
/* Of BranchTree that share a model and what is varied; at least one. */
Graph *tree_graph_new(const BranchTree *const *trees, guint count, BranchQuantity quantity);

/* The PendulumPoint of every curve of one kind, with a NaN wherever the pen lifts. */
GBytes *manifolds_join(const Manifolds *manifolds, ManifoldKind kind);
Table *manifold_table_open(const char *path, const Model *model, GError **error);
/* Commits the table. */
gboolean manifold_table_write(Table *table, const Manifolds *manifolds, GError **error);
