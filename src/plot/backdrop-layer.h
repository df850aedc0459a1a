/* A dim picture of a whole section, to lie beneath a scene's own points. It is reference-counted,
 * and does not change once it is in a scene. One thread draws it at a time. */
#pragma once

#include "plot/scene.h"

typedef struct BackdropLayer BackdropLayer;

BackdropLayer *backdrop_layer_new(const PendulumRegion *region);
BackdropLayer *backdrop_layer_ref(BackdropLayer *layer);
void backdrop_layer_unref(BackdropLayer *layer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BackdropLayer, backdrop_layer_unref)

/* The points that the series has now. */
void backdrop_layer_add(BackdropLayer *layer, Series *series, gboolean chaotic);
const PendulumRegion *backdrop_layer_get_region(const BackdropLayer *layer);
/* Without their mirror images, which are always drawn. */
size_t backdrop_layer_count_points(const BackdropLayer *layer);

/* In the scene of another region, it is stretched to fit, until that one has its own. */
void backdrop_layer_lay_beneath(BackdropLayer *layer, Scene *scene);
/* The one that was laid there, or NULL. */
const BackdropLayer *backdrop_layer_find_beneath(const Scene *scene);
