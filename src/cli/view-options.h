/* --view and --within: the parts of a map, a plane or a graph that they name. */
#pragma once

#include "cli/output-options.h"
#include "tasks/notes.h"

/* LEFT,RIGHT,BOTTOM,TOP, for an option that is not repeatable. It leaves the result as it is if the
 * option was not given. */
gboolean option_viewport(const Options *options, const char *name, Viewport *viewport,
                         GError **error);
/* The same where bottom and top are angles too. */
gboolean option_angle_viewport(const Options *options, const char *name, Viewport *viewport,
                               GError **error);

/* The values of --view; one that is whole if there are none. */
typedef struct {
    guint count;
    gboolean is_whole[FIGURE_MAX_PANELS];
    Viewport viewports[FIGURE_MAX_PANELS];     /* NaN where a side is not given */
    const char *names[FIGURE_MAX_PANELS];      /* NULL if it has none */
    const NamedView *saved[FIGURE_MAX_PANELS]; /* NULL unless it is the atlas's */
} Views;

typedef enum {
    VIEWS_OF_MAP,
    VIEWS_OF_ANGLES,
    VIEWS_OF_GRAPH, /* bottom and top may be left out */
} ViewKind;

/* `saved` holds NamedView, or is NULL. */
gboolean views_read(const Options *options, ViewKind kind, const GArray *saved, Views *views,
                    GError **error);

/* Adds a whole map to an array of MapPanel, unless it is there, or there are too many already. */
void maps_add(GArray *maps, const Model *model, double energy);
/* Each view of each map, as MapPanel. A picture can have several of the one or the other. */
GArray *views_list_panels(const Views *views, const Destination *destination, const MapPanel *maps,
                          guint count, GError **error);
/* Of those panels, empty. Fails if they, or the backdrops that are asked for, cannot be drawn. */
Figure *views_create_figure(const GArray *panels, const Destination *destination, GError **error);
/* If --backdrop was given. */
gboolean views_add_backdrops(Figure *figure, const GArray *panels, const Destination *destination,
                             guint threads, GError **error);

/* Reads the views of a graph with these logarithmic axes, and sees that a figure has room for them.
 */
gboolean views_read_for_graph(const Options *options, const Destination *destination,
                              gboolean x_logarithmic, gboolean y_logarithmic, Views *views,
                              GError **error);
/* Takes the graph, and writes a figure with a panel for each view. */
gboolean views_draw_graph(const Views *views, const Destination *destination, Graph *graph,
                          GError **error);
/* The same for a tree's, with its legend. */
gboolean views_draw_tree(const Views *views, const Destination *destination, Graph *graph,
                         GError **error);
/* For graphs over time, one above the other, which have one view. */
gboolean views_read_for_stack(const Options *options, const Destination *destination, guint graphs,
                              Viewport *limits, GError **error);
