/* The crossings of a scene as dots. It remembers those that it has sorted into pixels, so that a
 * scene which has only grown costs no more than its new points. One thread uses it at a time. */
#pragma once

#include "plot/scene.h"

typedef struct Dots Dots;

/* The picture is the same for any number of threads. */
Dots *dots_new(guint threads);
void dots_free(Dots *dots);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Dots, dots_free)

/* Up to `max_vectors` dots in view are drawn as paths, and any more as an image. */
void dots_draw(Dots *dots, cairo_t *cr, const Scene *scene, const PlotArea *area,
               size_t max_vectors);

/* Adds crossings to a layer by sorting them into the scene's own raster, which must exist. They are
 * also kept for as long as dots_draw() might need them as vectors. */
void dots_add_to_scene(Scene *scene, guint layer, const PendulumCrossing *crossings, size_t count,
                       size_t max_vectors);
