/* Lyapunov exponents and chaotic shares as graphs and tables. A NULL path is standard output. */
#pragma once

#include "core/analysis/lyapunov.h"
#include "plot/graph.h"
#include "store/tables/table.h"

/* The measurement of one trajectory. */
typedef struct {
    guint number; /* from 1 */
    Color color;
    LyapunovResult result;
    LyapunovRecord record;
} Convergence;

/* A few curves are named by their numbers and verdicts. The energy may be NaN. */
Graph *convergence_graph_new(const Model *model, double energy, const Convergence *all,
                             guint count);
/* trajectory, t and lyapunov; or without `over_time` trajectory, lyapunov and class. */
gboolean exponent_table_write(const char *path, const Convergence *all, guint count,
                              gboolean over_time, GError **error);
/* The same a trajectory at a time. */
Table *exponent_table_open(const char *path, gboolean over_time, GError **error);
gboolean exponent_table_add(Table *table, const Convergence *convergence, gboolean over_time,
                            GError **error);

/* Atlases store it as three doubles. */
typedef struct {
    double energy, share, samples;
} Share;

/* These take an array of Share, by energy, and leave out those without samples. */
Graph *share_graph_new(const Model *model, const GArray *shares);
/* energy, chaotic_share and samples. */
gboolean share_table_write(const char *path, const GArray *shares, GError **error);
