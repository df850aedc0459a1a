#include "tasks/fill/map-part.h"

#include "base/failure.h"

#include <math.h>

MapPart map_part_whole(const Model *model, double energy)
{
    PendulumRegion region = model_region(model, energy);
    PendulumPoint high = {pendulum_region_max_angle(&region),
                          pendulum_region_max_momentum(&region, 0)};
    return (MapPart){*model, energy, {-high.angle, -high.momentum}, high, TRUE};
}

MapPart map_part_of_view(const Model *model, double energy, const Viewport *view, gboolean mirror)
{
    return (MapPart){
        *model, energy, {view->x_min, view->y_min}, {view->x_max, view->y_max}, mirror};
}

/* The region is widest and highest on the axes, so the part's point nearest to them decides. */
static PendulumPoint nearest_to_axes(const MapPart *part)
{
    return (PendulumPoint){CLAMP(0, part->low.angle, part->high.angle),
                           CLAMP(0, part->low.momentum, part->high.momentum)};
}

static gboolean meets_region(const MapPart *part)
{
    PendulumRegion region = model_region(&part->model, part->energy);
    PendulumPoint nearest = nearest_to_axes(part);
    return !map_part_is_empty(part) &&
           fabs(nearest.momentum) < pendulum_region_max_momentum(&region, nearest.angle);
}

gboolean map_part_check(const MapPart *part, const char *what, GError **error)
{
    PendulumError reason;
    if (!model_check_conservative(&part->model, &reason) ||
        !model_check_energy(&part->model, part->energy, &reason))
        return fail_with_reason(error, &reason);
    if (part->energy == 0)
        return fail(
            error, FAILURE_BAD_INPUT,
            "energy 0 has no map, since the pendulum is at rest: the energy must be above 0");

    MapPart trimmed = map_part_trim(part);
    PendulumPoint half = map_part_whole(&part->model, part->energy).high;
    if (!meets_region(&trimmed))
        return fail(error, FAILURE_BAD_INPUT,
                    "%s lies outside the allowed region, which at energy %g is within %g,%g,%g,%g",
                    what, part->energy, -half.angle, half.angle, -half.momentum, half.momentum);
    return !map_part_is_too_deep(part) ||
           fail(error, FAILURE_BAD_INPUT,
                "%s is magnified %.2g times, but beyond %.0e rounding errors blur the curves", what,
                map_part_zoom(part), MAP_MOST_ZOOM);
}

static MapPart clip(const MapPart *part, PendulumPoint half)
{
    MapPart clipped = *part;
    clipped.low.angle = fmax(part->low.angle, -half.angle);
    clipped.low.momentum = fmax(part->low.momentum, -half.momentum);
    clipped.high.angle = fmin(part->high.angle, half.angle);
    clipped.high.momentum = fmin(part->high.momentum, half.momentum);
    return clipped;
}

MapPart map_part_trim(const MapPart *part)
{
    return clip(part, map_part_whole(&part->model, part->energy).high);
}

MapPart map_part_overlap(const MapPart *part)
{
    PendulumRegion region = model_region(&part->model, part->energy);
    PendulumPoint nearest = nearest_to_axes(part), half;
    half.momentum = pendulum_region_max_momentum(&region, nearest.angle);
    region.energy -= nearest.momentum * nearest.momentum / (2 * region.inertia);
    region.energy = fmax(region.energy, 0);
    half.angle = pendulum_region_max_angle(&region);
    return clip(part, half);
}

gboolean map_part_equal(const MapPart *a, const MapPart *b)
{
    return model_equal(&a->model, &b->model) && a->energy == b->energy &&
           a->low.angle == b->low.angle && a->low.momentum == b->low.momentum &&
           a->high.angle == b->high.angle && a->high.momentum == b->high.momentum &&
           a->mirror == b->mirror;
}

double map_part_zoom(const MapPart *part)
{
    PendulumPoint half = map_part_whole(&part->model, part->energy).high;
    return 2 * fmax(half.angle / (part->high.angle - part->low.angle),
                    half.momentum / (part->high.momentum - part->low.momentum));
}

/* With room for a view that was typed as the deepest. */
gboolean map_part_is_too_deep(const MapPart *part)
{
    return map_part_zoom(part) > 1.05 * MAP_MOST_ZOOM;
}

gboolean map_part_is_empty(const MapPart *part)
{
    return !(part->low.angle < part->high.angle && part->low.momentum < part->high.momentum);
}

gboolean map_part_shows(const MapPart *part, PendulumPoint point)
{
    return map_part_holds(part, point) ||
           (part->mirror && map_part_holds(part, scene_mirror_image(point)));
}

PendulumPoint map_part_point(const MapPart *part, double across, double up)
{
    return (PendulumPoint){part->low.angle + across * (part->high.angle - part->low.angle),
                           part->low.momentum + up * (part->high.momentum - part->low.momentum)};
}

BackdropLayer *map_part_new_layer(const MapPart *part)
{
    PendulumRegion region = model_region(&part->model, part->energy);
    Viewport extent = {part->low.angle, part->high.angle, part->low.momentum, part->high.momentum};
    return backdrop_layer_new(&region, &extent, part->mirror);
}
