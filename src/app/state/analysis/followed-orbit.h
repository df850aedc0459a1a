/* Follows an orbit through energy, and marks it on the map of each energy that it reaches. */
#pragma once

#include "app/state/analysis/analysis.h"
#include "app/state/document/orbit-note.h"

#define DP_TYPE_FOLLOWED_ORBIT (dp_followed_orbit_get_type())
G_DECLARE_FINAL_TYPE(DpFollowedOrbit, dp_followed_orbit, DP, FOLLOWED_ORBIT, DpAnalysis)

DpFollowedOrbit *dp_followed_orbit_new(DpSelection *selection, DpNotifier *notifier);
/* Follows the selected orbit to both ends of the energy slider, in place of any other. */
void dp_followed_orbit_start(DpFollowedOrbit *self);
/* By energy; none if the branch is of another model. */
const BranchStep *dp_followed_orbit_get_steps(DpFollowedOrbit *self, size_t *count);
