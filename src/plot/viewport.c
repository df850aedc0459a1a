#include "plot/viewport.h"

#include <math.h>

static const double MARGIN = 1.04;
/* Of the whole: a pixel is then still some ten roundings wide. */
static const double NARROWEST = 1e-12;

Viewport viewport_around_region(const PendulumRegion *region)
{
    double angle = pendulum_region_max_angle(region);
    double momentum = pendulum_region_max_momentum(region, 0);
    /* At rest the region is a point. */
    double x = angle > 0 ? MARGIN * angle : 1;
    double y = momentum > 0 ? MARGIN * momentum : 1;
    return (Viewport){-x, x, -y, y};
}

gboolean viewport_equal(const Viewport *a, const Viewport *b)
{
    return a->x_min == b->x_min && a->x_max == b->x_max && a->y_min == b->y_min &&
           a->y_max == b->y_max;
}

gboolean viewport_contains(const Viewport *viewport, PendulumPoint point)
{
    return point.angle >= viewport->x_min && point.angle <= viewport->x_max &&
           point.momentum >= viewport->y_min && point.momentum <= viewport->y_max;
}

Viewport viewport_intersect(const Viewport *a, const Viewport *b)
{
    return (Viewport){fmax(a->x_min, b->x_min), fmin(a->x_max, b->x_max), fmax(a->y_min, b->y_min),
                      fmin(a->y_max, b->y_max)};
}

double viewport_area(const Viewport *viewport)
{
    return fmax(viewport->x_max - viewport->x_min, 0) * fmax(viewport->y_max - viewport->y_min, 0);
}

double viewport_magnification(const Viewport *viewport, const Viewport *whole)
{
    return sqrt(viewport_area(whole) / viewport_area(viewport));
}

Viewport viewport_zoom(const Viewport *viewport, PendulumPoint anchor, double factor)
{
    return (Viewport){
        anchor.angle + (viewport->x_min - anchor.angle) / factor,
        anchor.angle + (viewport->x_max - anchor.angle) / factor,
        anchor.momentum + (viewport->y_min - anchor.momentum) / factor,
        anchor.momentum + (viewport->y_max - anchor.momentum) / factor,
    };
}

Viewport viewport_shift(const Viewport *viewport, double dx, double dy)
{
    return (Viewport){viewport->x_min + dx, viewport->x_max + dx, viewport->y_min + dy,
                      viewport->y_max + dy};
}

static void confine_range(double *min, double *max, double whole_min, double whole_max)
{
    double whole = whole_max - whole_min;
    double lack = NARROWEST * whole - (*max - *min);
    if (lack > 0) {
        *min -= lack / 2;
        *max += lack / 2;
    }
    /* Zooming out as far as one came in must arrive, in spite of rounding. */
    if (*max - *min >= whole * (1 - 1e-6)) {
        *min = whole_min;
        *max = whole_max;
    }
    double shift = fmax(whole_min - *min, 0) + fmin(whole_max - *max, 0);
    *min += shift;
    *max += shift;
}

Viewport viewport_confine(const Viewport *viewport, const Viewport *whole)
{
    Viewport confined = *viewport;
    confine_range(&confined.x_min, &confined.x_max, whole->x_min, whole->x_max);
    confine_range(&confined.y_min, &confined.y_max, whole->y_min, whole->y_max);
    return confined;
}

double viewport_zoom_left(const Viewport *viewport, const Viewport *whole)
{
    double x = (viewport->x_max - viewport->x_min) / (whole->x_max - whole->x_min);
    double y = (viewport->y_max - viewport->y_min) / (whole->y_max - whole->y_min);
    return fmax(fmin(x, y) / NARROWEST, 1);
}
