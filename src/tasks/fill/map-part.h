/* A rectangle of one map. */
#pragma once

#include "plot/backdrop-layer.h"

/* Beyond this magnification, rounding errors blur the curves of small islands. */
#define MAP_MOST_ZOOM 1e8

typedef struct {
    Model model;
    double energy;
    PendulumPoint low, high; /* its corners */
    gboolean mirror;         /* whether each point is also drawn at −θ */
} MapPart;

/* All of the allowed region, mirrored. */
MapPart map_part_whole(const Model *model, double energy);
MapPart map_part_of_view(const Model *model, double energy, const Viewport *view, gboolean mirror);
/* Whether probes can explore it: the model and the energy are in range, and the part meets the
 * region and is magnified no more than MAP_MOST_ZOOM. Messages call it `what`. */
gboolean map_part_check(const MapPart *part, const char *what, GError **error);
/* The same part, without what lies beyond the box around the region. It may be left empty. */
MapPart map_part_trim(const MapPart *part);
/* The least rectangle that holds all that the part shares with the region. */
MapPart map_part_overlap(const MapPart *part);
gboolean map_part_equal(const MapPart *a, const MapPart *b);
/* Along the axis that is magnified more. */
double map_part_zoom(const MapPart *part);
gboolean map_part_is_too_deep(const MapPart *part);
gboolean map_part_is_empty(const MapPart *part);
/* Without its image. */
static inline gboolean map_part_holds(const MapPart *part, PendulumPoint point)
{
    return point.angle >= part->low.angle && point.angle <= part->high.angle &&
           point.momentum >= part->low.momentum && point.momentum <= part->high.momentum;
}

/* Whether the point or its image is drawn inside. */
gboolean map_part_shows(const MapPart *part, PendulumPoint point);
/* The point at these fractions of the width and the height. */
PendulumPoint map_part_point(const MapPart *part, double across, double up);
/* With no points yet. */
BackdropLayer *map_part_new_layer(const MapPart *part);
