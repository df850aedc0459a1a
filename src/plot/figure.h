/* Scenes and graphs as the panels of a picture file. One thread uses a figure at a time. */
#pragma once

#include "engine/monitor.h"
#include "plot/figure-options.h"
#include "plot/graph.h"
#include "plot/png-writer.h"
#include "plot/scene.h"

enum {
    FIGURE_MAX_PANELS = 26 /* one for each letter */
};

typedef enum {
    FIGURE_GRID,  /* lettered */
    FIGURE_STACK, /* one above the other */
    FIGURE_ZOOMS, /* lettered, and each boxed in the one before */
} FigureLayout;

/* A panel without axes. */
typedef struct {
    void (*draw)(cairo_t *cr, const PlotCanvas *canvas, const PlotTheme *theme, gconstpointer data);
    gpointer data;
    GDestroyNotify free_data; /* may be NULL */
} FigureDrawing;

typedef struct Figure Figure;

/* The options are copied, and decide the style of every panel. */
Figure *figure_new(const FigureOptions *options, FigureLayout layout);
void figure_free(Figure *figure);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Figure, figure_free)

void figure_set_options(Figure *figure, const FigureOptions *options);

/* Takes the scene. */
void figure_add_scene(Figure *figure, Scene *scene);
/* Takes a reference. A NULL view shows the whole graph. */
void figure_add_graph(Figure *figure, Graph *graph, const Viewport *view);
/* With the view of graph_fit_within(). */
void figure_add_graph_within(Figure *figure, Graph *graph, const Viewport *limits);
/* Takes the drawing's data. */
void figure_add_drawing(Figure *figure, const FigureDrawing *drawing);
guint figure_count_panels(const Figure *figure);
/* NULL if the panel is not a scene. */
Scene *figure_get_scene(const Figure *figure, guint panel);

/* Whether the options are allowed and leave the panels room. Rendering checks this too, but only
 * once the work is done. */
gboolean figure_check(const Figure *figure, GError **error);

typedef struct {
    int width, height;     /* pixels of the PNG */
    double dpi, font_size; /* with the defaults worked out */
} FigureSize;

/* These two need valid options. */
FigureSize figure_get_size(const Figure *figure);
PlotArea figure_get_area(const Figure *figure, guint panel);

/* Adds crossings to a layer, in memory that depends on the figure's size alone, unless it has
 * `vector_points`. All the scene's points must come this way. The first call fixes the layout: the
 * options, and every panel with its view, title and whatever has a legend, must be there by then.
 */
void figure_add_crossings(Figure *figure, guint panel, guint layer,
                          const PendulumCrossing *crossings, size_t count);

/* The file's contents. A PNG of fields is drawn in strips, and is never in memory as a whole. */
gboolean figure_write(const Figure *figure, ByteSink *sink, gpointer data, const Monitor *monitor,
                      GError **error);
GBytes *figure_render(const Figure *figure, GError **error);
/* A PNG with the figure's layout, whose longer side has this many pixels. It is not for a figure
 * that has had figure_add_crossings(). */
GBytes *figure_render_preview(const Figure *figure, int side, GError **error);
