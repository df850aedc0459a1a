/* A motion's angles and energies over time, as graphs and as a table. */
#pragma once

#include "plot/graph.h"
#include "store/tables/table.h"
#include "tasks/motion/phase.h"

typedef struct {
    const MotionKind *kind; /* planar or simple */
    Model model;
    double energy;               /* at the start */
    const MotionSample *samples; /* borrowed; oldest first */
    size_t count;
    double from, to; /* of the time axis */
} TimePlot;

Graph *time_graph_angles(const TimePlot *plot, gboolean in_degrees);
Graph *time_graph_energies(const TimePlot *plot);

/* t, the angles, kinetic, potential, heat and total. A NULL path is standard output. */
gboolean time_table_write(const char *path, const TimePlot *plot, GError **error);
/* The same a row at a time, for samples that the plot does not hold. */
Table *time_table_open(const char *path, const TimePlot *plot, GError **error);
gboolean time_table_add(Table *table, const TimePlot *plot, const MotionSample *sample,
                        GError **error);
