/* Writes crossings that have been computed, as a table or a figure. These calls block, on any
 * thread. */
#pragma once

#include "engine/monitor.h"
#include "plot/figure.h"
#include "store/atlas/atlas.h"
#include "store/output.h"

/* The first crossings of one trajectory, from memory or from an atlas. */
typedef struct {
    guint number; /* from 1 */
    double energy;
    guint64 count;
    Series *series; /* or NULL, and then: */
    Atlas *atlas;
    gint64 id;
} ExportSource;

/* An array of ExportSource, which owns a reference to each series that is added. */
GArray *export_sources_new(void);

/* A NULL path is standard output. */
gboolean export_table(const char *path, PendulumSection section, const GArray *sources,
                      const Monitor *monitor, GError **error);

/* Adds a layer for each AtlasTrajectory that is not hidden, with figure_add_crossings(). */
gboolean export_load_layers(Figure *figure, guint panel, Atlas *atlas, const GArray *trajectories,
                            const Monitor *monitor, GError **error);
/* Commits the output. */
gboolean export_figure(const Figure *figure, Output *output, GError **error);
