/* The part of a plane that a plot shows. */
#pragma once

#include <glib.h>
#include <pendulum/model.h>

typedef struct {
    double x_min, x_max, y_min, y_max;
} Viewport;

/* The whole region, with a margin. */
Viewport viewport_around_region(const PendulumRegion *region);
gboolean viewport_equal(const Viewport *a, const Viewport *b);
