/* Which cells of a square grid over a part of the map hold a point. */
#pragma once

#include "base/series.h"
#include "tasks/fill/map-part.h"

typedef struct Coverage Coverage;

/* Cells outside the region count as covered. The part must not be empty. */
Coverage *coverage_new(const MapPart *part, int size);
Coverage *coverage_copy(const Coverage *coverage);
void coverage_free(Coverage *coverage);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Coverage, coverage_free)

/* Returns whether the point, or its image, fell into an empty cell. */
gboolean coverage_add(Coverage *coverage, PendulumPoint point);
/* Whether the cell of a point in the part holds one. */
gboolean coverage_has(const Coverage *coverage, PendulumPoint point);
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
 * g_free(). */
typedef struct Distances Distances;

Distances *distances_new(const Coverage *coverage);
/* The point must be in the part. */
double distances_get(const Distances *distances, PendulumPoint point);
