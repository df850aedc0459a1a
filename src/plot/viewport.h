/* The part of a plane that a plot shows. */
#pragma once

#include "core/model/model.h"

#include <glib.h>

typedef struct {
    double x_min, x_max, y_min, y_max;
} Viewport;

/* The whole region, with a margin. */
Viewport viewport_around_region(const PendulumRegion *region);
gboolean viewport_equal(const Viewport *a, const Viewport *b);
gboolean viewport_contains(const Viewport *viewport, PendulumPoint point);
/* Its sides cross if there is none. */
Viewport viewport_intersect(const Viewport *a, const Viewport *b);
/* 0 if its sides cross. */
double viewport_area(const Viewport *viewport);
/* The geometric mean of the two directions'. */
double viewport_magnification(const Viewport *viewport, const Viewport *whole);

/* Magnifies by `factor`, leaving `anchor` where it is on the screen. */
Viewport viewport_zoom(const Viewport *viewport, PendulumPoint anchor, double factor);
Viewport viewport_shift(const Viewport *viewport, double dx, double dy);
/* The nearest viewport that lies within `whole` and is wide enough for doubles to resolve. */
Viewport viewport_confine(const Viewport *viewport, const Viewport *whole);
/* How many more times it can be magnified before viewport_confine() would widen it. */
double viewport_zoom_left(const Viewport *viewport, const Viewport *whole);
