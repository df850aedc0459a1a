/* A scene or a graph as a picture file. */
#pragma once

#include "plot/graph.h"
#include "plot/scene.h"

enum {
    FIGURE_MAX_SIDE = 16384 /* pixels */
};

typedef enum {
    FIGURE_PNG,
    FIGURE_SVG,
    FIGURE_PDF
} FigureFormat;

typedef struct {
    FigureFormat format;
    int width, height;      /* pixels */
    gboolean vector_points; /* in SVG and PDF, even so many that an image would be better */
} FigureOptions;

FigureOptions figure_options_default(void);
/* Without the dot. */
const char *figure_format_extension(FigureFormat format);
/* The format that a file name's extension asks for, if it is a picture's. */
gboolean figure_format_from_path(const char *path, FigureFormat *format);

/* Whether the size is allowed: figure_render() checks it too, but only once the work is done. */
gboolean figure_options_check(const FigureOptions *options, GError **error);

/* Adds crossings to a layer, in memory that depends on the figure's size alone, unless it has
 * `vector_points`. All the scene's points must come this way, once its view, title and mirror are
 * set, and it can then be rendered with these options only. */
void figure_add_crossings(Scene *scene, const FigureOptions *options, guint layer,
                          const PendulumCrossing *crossings, size_t count);

/* The file's contents. */
GBytes *figure_render(const Scene *scene, const FigureOptions *options, GError **error);
/* One above the other. */
GBytes *figure_render_graphs(const Graph *const *graphs, guint count, gboolean dark,
                             const FigureOptions *options, GError **error);
/* Some rows of a PNG figure's pixels, as RGB24. */
cairo_surface_t *figure_render_rows(const Scene *scene, const FigureOptions *options, int first,
                                    int count, GError **error);
/* A PNG with the figure's layout, whose longer side has this many pixels. */
GBytes *figure_render_preview(const Scene *scene, const FigureOptions *options, int side,
                              GError **error);
