/* The results of analysis as graphs. */
#pragma once

#include "app/state/analysis/chaotic-share.h"
#include "core/analysis/lyapunov.h"
#include "tasks/orbits/branch-tree.h"

/* The cursor stands at `energy`. */
Graph *dp_graph_of_branch(const BranchTree *tree, const TreeBranch *branch, double energy);
Graph *dp_graph_of_shares(const GArray *shares, double energy);
Graph *dp_graph_of_convergence(const LyapunovRecord *record, Color color);
