/* A dim picture of a whole section, to lie beneath a scene's own points. It is reference-counted,
 * and does not change once it is in a scene. One thread draws it at a time. */
#pragma once

#include "scene.h"

typedef struct Sketch Sketch;

Sketch *sketch_new(const PendulumRegion *region);
Sketch *sketch_ref(Sketch *sketch);
void sketch_unref(Sketch *sketch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sketch, sketch_unref)

/* The points that the series has now. */
void sketch_add(Sketch *sketch, Series *series, gboolean chaotic);
const PendulumRegion *sketch_get_region(const Sketch *sketch);
/* Without their mirror images, which are always drawn. */
size_t sketch_count_points(const Sketch *sketch);

/* In the scene of another region, it is stretched to fit, and stands in for that one's sketch. */
void sketch_lay_beneath(Sketch *sketch, Scene *scene);
/* The one that was laid there, or NULL. */
const Sketch *sketch_find_beneath(const Scene *scene);
