/* Periodic orbits and manifolds, drawn over a map. Each call copies what it is given. */
#pragma once

#include "core/analysis/manifold.h"
#include "plot/scene.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Orbit, orbit_free)

/* A ring on each point of a stable orbit, a cross on each of an unstable one. */
void orbit_overlay_add_orbit(Scene *scene, const Orbit *orbit, Color color);
/* `points` holds PendulumPoint, as a ManifoldCurve does. */
void orbit_overlay_add_manifold(Scene *scene, ManifoldKind kind, GBytes *points);
