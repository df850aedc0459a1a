/* Everything that a picture of a map shows. The screen and the figure files draw the same scene.
 * A scene holds its own references, so it can be handed to another thread. */
#pragma once

#include "base/series.h"
#include "plot/raster.h"
#include "plot/theme.h"

typedef struct {
    Series *series;
    size_t count; /* the crossings to draw, from the first */
    Color color;
    gboolean has_start; /* a start on the section is drawn, but is not a crossing */
    PendulumPoint start;
    gboolean selected;
} SceneLayer;

typedef struct Scene Scene;

/* Something other than crossings, drawn inside the axes. `draw` may run on any thread. */
typedef struct {
    void (*draw)(cairo_t *cr, const PlotArea *area, const PlotTheme *theme, gconstpointer data);
    gpointer data;
    GDestroyNotify free_data; /* may be NULL */
    gboolean above_points;
    /* Adds its PlotKey to a figure's legend; may be NULL. */
    void (*list_keys)(const Scene *scene, gconstpointer data, GArray *keys);
} SceneDrawing;

struct Scene {
    Viewport viewport;
    PendulumRegion region;           /* all zero if the whole plane is allowed */
    char *x_label, *y_label, *title; /* plain text; the title may be NULL */
    char *panel_label; /* what sets it apart among several, such as "E = 1"; may be NULL */
    PlotUnit x_unit, y_unit;
    gboolean mirror;
    gboolean dark, mono;
    /* Kept free to the right of the axes, on the screen and in a figure; logical pixels. */
    double legend_width, printed_legend_width;
    GArray *layers;   /* SceneLayer, bottom first */
    GArray *drawings; /* SceneDrawing, bottom first */
    /* NULL, unless figure_add_crossings() has sorted the layers' points into pixels. Their series
     * then hold only those that may be drawn as vectors. */
    Raster *raster;
};

/* Such as "E = 1, m1 = 1, …". The energy may be NaN and the suffix NULL, to leave them out. */
char *plot_title(const Model *model, double energy, const char *suffix);
/* For a plot along which that one of MODEL_PARAMETERS varies. */
char *plot_title_without(const Model *model, double energy, int parameter);
char *plot_title_of_simple(double length, double gravity);

/* Empty and light, with no region, title or mirror. */
Scene *scene_new(const Viewport *viewport, const char *x_label, const char *y_label);
/* The whole map of one energy: mirrored, light, titled with energy and parameters, and empty. */
Scene *scene_new_for_map(const Model *model, double energy);
/* The same for all releases from rest, θ1 across and θ2 up. */
Scene *scene_new_for_releases(const Model *model);
void scene_free(Scene *scene);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scene, scene_free)

/* Takes a reference to the layer's series. */
void scene_add_layer(Scene *scene, const SceneLayer *layer);
/* Takes the drawing's data. */
void scene_add_drawing(Scene *scene, const SceneDrawing *drawing);

static inline const SceneLayer *scene_layer(const Scene *scene, guint index)
{
    return &g_array_index(scene->layers, SceneLayer, index);
}

static inline const PlotTheme *scene_theme(const Scene *scene)
{
    return (scene->mono ? plot_theme_mono : plot_theme)(scene->dark);
}

/* Running a motion backwards in a mirror gives another: (θ, L) becomes (−θ, L). */
static inline PendulumPoint scene_mirror_image(PendulumPoint point)
{
    return (PendulumPoint){-point.angle, point.momentum};
}
