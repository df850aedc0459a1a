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

/* Without its points. */
void export_add_layer(Scene *scene, const AtlasTrajectory *trajectory);
/* Gives them to that layer, with figure_add_crossings(). It reports this progress meanwhile. */
gboolean export_load_layer(Figure *figure, guint panel, guint layer, Atlas *atlas,
                           const AtlasTrajectory *trajectory, const Monitor *monitor,
                           double progress, GError **error);

/* Commits the output. */
gboolean export_figure(const Figure *figure, Output *output, const Monitor *monitor,
                       GError **error);
gboolean export_figure_to(const char *path, const Figure *figure, const Monitor *monitor,
                          GError **error);
