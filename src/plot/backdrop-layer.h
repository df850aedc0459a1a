/* A dim picture of a whole section, to lie beneath a scene's own points. It is reference-counted,
 * and does not change once it is in a scene. One thread draws it at a time. */
#pragma once

#include "plot/scene.h"

typedef struct BackdropLayer BackdropLayer;

BackdropLayer *backdrop_layer_new(const PendulumRegion *region);
BackdropLayer *backdrop_layer_ref(BackdropLayer *backdrop_layer);
void backdrop_layer_unref(BackdropLayer *backdrop_layer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BackdropLayer, backdrop_layer_unref)

/* The points that the series has now. */
void backdrop_layer_add(BackdropLayer *backdrop_layer, Series *series, gboolean chaotic);
const PendulumRegion *backdrop_layer_get_region(const BackdropLayer *backdrop_layer);
/* Without their mirror images, which are always drawn. */
size_t backdrop_layer_count_points(const BackdropLayer *backdrop_layer);

/* In the scene of another region, it is stretched to fit, and stands in for that one's backdrop
 * layer. */
void backdrop_layer_lay_beneath(BackdropLayer *backdrop_layer, Scene *scene);
/* The one that was laid there, or NULL. */
const BackdropLayer *backdrop_layer_find_beneath(const Scene *scene);
