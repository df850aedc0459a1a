/* A dim picture of a section, to lie beneath a scene's own points. It is reference-counted,
 * and does not change once it is in a scene. */
#pragma once

#include "core/analysis/verdict.h"
#include "plot/scene.h"

typedef struct BackdropLayer BackdropLayer;

/* `extent` is the part of the map that it was made for. If `mirror`, each point is drawn at −θ too.
 */
BackdropLayer *backdrop_layer_new(const PendulumRegion *region, const Viewport *extent,
                                  gboolean mirror);
BackdropLayer *backdrop_layer_ref(BackdropLayer *layer);
void backdrop_layer_unref(BackdropLayer *layer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BackdropLayer, backdrop_layer_unref)

void backdrop_layer_add(BackdropLayer *layer, PendulumPoint point, Verdict verdict);

const PendulumRegion *backdrop_layer_get_region(const BackdropLayer *layer);
/* As drawn, mirror images included. */
size_t backdrop_layer_count_points(const BackdropLayer *layer);
/* Those in a viewport that are not in the sea. */
size_t backdrop_layer_count_curve_points(const BackdropLayer *layer, const Viewport *viewport);

/* What to show of `newer`, an unfinished picture, while `older` was made for another view of the
 * same map: either of them, or the newer around the older. A new reference. */
BackdropLayer *backdrop_layer_succeed(BackdropLayer *older, BackdropLayer *newer);

void backdrop_layer_draw(BackdropLayer *layer, cairo_t *cr, const PlotArea *area,
                         const PlotTheme *theme);
/* In the scene of another region, it is stretched to fit, until that one has its own. */
void backdrop_layer_lay_beneath(BackdropLayer *layer, Scene *scene);
/* Its colours are stronger if the scene has no other points. */
void backdrop_layer_lay_in_figure(const BackdropLayer *layer, Scene *scene);
/* The one that was laid there, or NULL. */
const BackdropLayer *backdrop_layer_find_beneath(const Scene *scene);
