/* Which cells of a square grid over a part of the map hold a point. */
#pragma once

#include "base/series.h"
#include "plot/viewport.h"

/* Beyond this magnification, rounding errors blur the curves of small islands. */
#define MAP_MOST_ZOOM 1e8

/* A rectangle of one map. */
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
gboolean map_part_equal(const MapPart *a, const MapPart *b);
/* Along the axis that is magnified more. */
double map_part_zoom(const MapPart *part);
gboolean map_part_is_too_deep(const MapPart *part);
gboolean map_part_is_empty(const MapPart *part);
/* Whether the point or its image is drawn inside. */
gboolean map_part_shows(const MapPart *part, PendulumPoint point);
/* The point at these fractions of the width and the height. */
PendulumPoint map_part_point(const MapPart *part, double across, double up);

typedef struct Coverage Coverage;

/* Cells outside the region count as covered. The part must not be empty. */
Coverage *coverage_new(const MapPart *part, int size);
Coverage *coverage_copy(const Coverage *coverage);
void coverage_free(Coverage *coverage);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Coverage, coverage_free)

/* Returns whether the point, or its image, fell into an empty cell. */
gboolean coverage_add(Coverage *coverage, PendulumPoint point);
/* Covers the eight cells around it too. */
void coverage_add_around(Coverage *coverage, PendulumPoint point);
/* The crossings from index `from` up to `to`. */
void coverage_add_series(Coverage *coverage, const Series *series, size_t from, size_t to);
/* The distance in cells from the point, or from its image if only that is visible, to the nearest
 * covered cell; `most` if there is none nearer. */
double coverage_clearance(const Coverage *coverage, PendulumPoint point, double most);

typedef struct {
    PendulumPoint middle;
    PendulumPoint reach; /* its radius along each axis */
} Hole;

/* Finds the next hole with a radius of at least `least` cells: wide ones first, and those of one
 * width in scattered order. No place is tried twice for one width. `within`, unless NULL, limits
 * the search to where it has points. */
gboolean coverage_next_hole(Coverage *coverage, double least, const Coverage *within, Hole *hole);

/* How far each cell is from the nearest point, as a share of the part's side. Free it with
 * g_free().
 */
typedef struct Distances Distances;

Distances *distances_new(const Coverage *coverage);
/* The point must be in the part. */
double distances_get(const Distances *distances, PendulumPoint point);
