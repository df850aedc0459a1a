/* Everything that a picture of a map shows. The screen and the figure files draw the same scene.
 * A scene holds its own references, so it can be handed to another thread. */
#pragma once

#include "color.h"
#include "series.h"
#include "viewport.h"

typedef struct {
    Series *series;
    size_t count; /* the crossings to draw, from the first */
    Color color;
    gboolean has_start; /* a start on the section is drawn, but is not a crossing */
    PendulumPoint start;
    gboolean selected;
} SceneLayer;

typedef struct {
    Viewport viewport;
    PendulumRegion region;
    char *x_label, *y_label, *title; /* plain text; the title may be NULL */
    gboolean mirror;
    gboolean dark;
    GArray *layers; /* SceneLayer, bottom first */
} Scene;

/* The whole map of one energy: mirrored, light, titled with energy and parameters, and empty. */
Scene *scene_new_for_map(const PendulumModel *model, double energy);
void scene_free(Scene *scene);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scene, scene_free)

/* Takes a reference to the layer's series. */
void scene_add_layer(Scene *scene, const SceneLayer *layer);
