/* A motion's angles and energies over time, as graphs and as a table. */
#pragma once

#include "core/methods/sampler.h"
#include "engine/monitor.h"
#include "plot/graph.h"
#include "store/tables/table.h"
#include "tasks/motion/phase.h"

typedef struct {
    const MotionKind *kind;
    Model model;
    double energy;               /* at the start */
    const MotionSample *samples; /* borrowed; oldest first */
    size_t count;
    double from, to; /* of the time axis */
} TimePlot;

/* Samples from one time to a later one, close enough for a smooth curve unless that takes tens of
 * thousands. */
Sampler time_plot_sampler(Motion *const *motion, double from, double to);
/* Blocks, and gives the MotionSample of such a sampler, as far as the motion gets. */
GArray *time_plot_sample(Motion *motion, OrbitLoop loop, double from, double to,
                         const Monitor *monitor, GError **error);

/* Of the spherical pendulum, which has nothing else here: the place of its lower bob. */
Graph *time_graph_place(const TimePlot *plot);
/* A figure converts its own axes, so `in_degrees` is for the screen. */
Graph *time_graph_angles(const TimePlot *plot, gboolean in_degrees);
Graph *time_graph_energies(const TimePlot *plot);

/* t, the angles, kinetic, potential, heat and total. A NULL path is standard output. */
gboolean time_table_write(const char *path, const TimePlot *plot, GError **error);
/* The same a row at a time, for samples that the plot does not hold. */
Table *time_table_open(const char *path, const TimePlot *plot, GError **error);
gboolean time_table_add(Table *table, const TimePlot *plot, const MotionSample *sample,
                        GError **error);
