/* Scenes and pixels for the tests. */
#pragma once

#include "plot/scene.h"

Scene *sample_scene(double energy);
void sample_add_point(Scene *scene, PendulumPoint point, Color color);
/* Points all over the viewport, the same for the same seed. */
void sample_add_cloud(Scene *scene, size_t count, guint32 seed);
Color sample_pixel(cairo_surface_t *image, int x, int y);
