/* The manifolds of the orbits that ask for them. The curves take a moment to compute and much room
 * to store, so the atlas keeps only the request. */
#pragma once

#include "app/state/analysis/analysis.h"

#define DP_TYPE_ORBIT_MANIFOLDS (dp_orbit_manifolds_get_type())
G_DECLARE_FINAL_TYPE(DpOrbitManifolds, dp_orbit_manifolds, DP, ORBIT_MANIFOLDS, DpAnalysis)

/* The trajectory may be NULL. */
gboolean dp_trajectory_shows_manifolds(DpTrajectory *trajectory);
