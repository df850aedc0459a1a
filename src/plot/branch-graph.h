/* Branches of periodic orbits as the curves of a graph: solid where stable, dashed where not. */
#pragma once

#include "core/analysis/branch.h"
#include "plot/graph.h"

typedef enum {
    BRANCH_ANGLE, /* of every point of the orbit */
    BRANCH_MOMENTUM,
    BRANCH_TRACE,
} BranchQuantity;

typedef struct {
    double low, high;
} ValueRange;

/* Of what is varied. */
ValueRange branch_values(const BranchStep *steps, size_t count);

/* Without branches. A graph of the trace has lines at ±2, and leaves out what is far beyond. */
Graph *branch_graph_new(const Model *model, const char *x_label, BranchQuantity quantity,
                        ValueRange values);
void branch_graph_show_only(Graph *graph, ValueRange values);
/* Also puts a dot on each event. */
void branch_graph_add(Graph *graph, const BranchStep *steps, size_t count, BranchQuantity quantity,
                      Color color);

/* How many curves an orbit has, and the height of one. */
int branch_quantity_count(BranchQuantity quantity, const Orbit *orbit);
double branch_quantity_value(BranchQuantity quantity, const Orbit *orbit, int curve);
/* The height from which a curve comes, in the step before. NaN if it has none there. */
double branch_quantity_before(BranchQuantity quantity, const Orbit *before, const Orbit *orbit,
                              int curve);
