/* Where the chaotic sea lies in a part of the map, as far as its probes show.
 *
 * Chaos returns to a view of magnification z once in z² crossings, too seldom to draw it. But each
 * start that proves chaotic is a point of it, and the sea is taken to fill the room between those
 * that have no curve near them. */
#pragma once

#include "tasks/fill/probes.h"

typedef struct Sea Sea;

/* `grid` cells across. */
Sea *sea_new(const Probes *probes, int grid);
void sea_free(Sea *sea);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sea, sea_free)

/* A point on the shore is neither. */
gboolean sea_holds(const Sea *sea, PendulumPoint point);
gboolean sea_leaves_dry(const Sea *sea, PendulumPoint point);
/* Appends PendulumPoints in the sea, so that with those of the probes it is evenly dotted, as the
 * whole part would be by `density` points. They depend on the arguments alone. */
void sea_scatter(const Sea *sea, double density, GArray *points);
