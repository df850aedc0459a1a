/* Draws a scene, for the screen and for files alike. */
#pragma once

#include "plot/dots.h"

/* Where the scene's viewport lands on the canvas. */
PlotArea picture_place(const Scene *scene, const PlotCanvas *canvas);
/* Covers the whole canvas. The units of `cr` are logical pixels. For the last two, see dots.h. */
void picture_draw(cairo_t *cr, const Scene *scene, const PlotCanvas *canvas, Dots *dots,
                  size_t max_vectors);
