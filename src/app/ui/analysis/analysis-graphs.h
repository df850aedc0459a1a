/* The results of analysis as graphs. */
#pragma once

#include "app/state/analysis/chaotic-share.h"
#include "core/analysis/lyapunov.h"
#include "core/analysis/orbit.h"
#include "plot/graph.h"

/* The cursor stands at `energy`. */
Graph *dp_graph_of_branch(const BranchStep *steps, size_t count, double energy);
Graph *dp_graph_of_shares(const GArray *shares, double energy);
Graph *dp_graph_of_convergence(const LyapunovRecord *record, Color color);
