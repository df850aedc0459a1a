/* Figures of maps: several energies side by side, or a chain of zooms, and their backdrops.
 *
 * Those with a monitor block, on any thread that has a main context of its own. 0 threads means one
 * for each processor. */
#pragma once

#include "plot/figure.h"
#include "tasks/backdrop.h"

typedef struct {
    Model model;
    double energy;
    gboolean has_view; /* or else the whole map shows */
    Viewport view;
    const char *name; /* labels a zoom; may be NULL */
} MapPanel;

/* Energies that differ by no more than the rounding of typed states are those of one map. */
gboolean map_panel_shows(const MapPanel *panel, const Model *model, double energy);
MapPart map_panel_part(const MapPanel *panel, gboolean mirror);

/* Whether each view magnifies some of the one before, and so can be boxed in it. */
gboolean views_are_zooms(const Viewport *views, guint count);

/* With an empty scene for each panel. Fails if one cannot be drawn. */
Figure *map_figure_new(const FigureOptions *options, const MapPanel *panels, guint count,
                       gboolean mirror, GError **error);
/* Call it once the scenes have their layers, and before figure_add_crossings(). */
gboolean map_figure_add_backdrops(Figure *figure, const MapPanel *panels, size_t points,
                                  guint threads, const Monitor *monitor, GError **error);
/* A finished BackdropLayer for each part. */
GPtrArray *backdrop_layers_compute(const MapPart *parts, guint count, size_t points, guint threads,
                                   const Monitor *monitor, GError **error);

/* The panels go through the same views for each energy, and the columns `energy` and `view` are
 * there if they tell panels apart. Too few points are an error, after the table is written. */
gboolean backdrop_table_write(const char *path, const MapPanel *panels, guint count, size_t points,
                              guint threads, const Monitor *monitor, GError **error);
