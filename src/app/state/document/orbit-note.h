/* Periodic orbits as notes, and in words. */
#pragma once

#include "app/state/document/trajectory.h"
#include "core/analysis/orbit.h"

/* Energy, points, duration, Jacobian, turns of each rod, and correlation. */
#define DP_ORBIT_TYPE "(da(dd)d(dddd)iid)"

GVariant *dp_orbit_to_variant(const Orbit *orbit);
gboolean dp_orbit_from_variant(GVariant *value, Orbit *orbit);

/* Whether the trajectory, which may be NULL, was found as a periodic orbit. `orbit` may be NULL. */
gboolean dp_trajectory_get_orbit(DpTrajectory *trajectory, Orbit *orbit);
void dp_trajectory_set_orbit(DpTrajectory *trajectory, const Orbit *orbit);

/* Such as "Counter-rotation 1:2". */
char *dp_orbit_name(const Orbit *orbit);
/* A few lines: stability, period, duration, trace and turns. */
char *dp_orbit_describe(const Orbit *orbit);
