/* Draws a scene, for the screen and for files alike. */
#pragma once

#include "plot/axes.h"
#include "plot/dots.h"

/* Where the scene's viewport lands on the canvas. */
PlotArea picture_place(const Scene *scene, const PlotCanvas *canvas);
/* Covers the whole canvas. The units of `cr` are logical pixels. For the last two, see dots.h. */
void picture_draw(cairo_t *cr, const Scene *scene, const PlotCanvas *canvas, Dots *dots,
                  size_t max_vectors);
/* For a caller that places the area and draws the axes itself. */
Axes picture_get_axes(const Scene *scene);
void picture_list_keys(const Scene *scene, GArray *keys);
void picture_draw_inside(cairo_t *cr, const Scene *scene, const PlotArea *area, size_t max_vectors);

/* The two halves of picture_draw(). The ground is the paper, region, backdrop and axes. */
void picture_draw_ground(cairo_t *cr, const Scene *scene, const PlotCanvas *canvas);
void picture_draw_contents(cairo_t *cr, const Scene *scene, const PlotCanvas *canvas, Dots *dots,
                           size_t max_vectors);
gboolean picture_has_same_ground(const Scene *a, const Scene *b);
