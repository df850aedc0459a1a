/* The orbits that have been followed through energy, with the branches born from them. Their
 * stable orbits are marked on the map of each energy that they reach, and so is one chosen branch.
 */
#pragma once

#include "app/state/analysis/analysis.h"
#include "tasks/orbits/branch-tree.h"

#define DP_TYPE_FOLLOWED_ORBIT (dp_followed_orbit_get_type())
G_DECLARE_FINAL_TYPE(DpFollowedOrbit, dp_followed_orbit, DP, FOLLOWED_ORBIT, DpAnalysis)

DpFollowedOrbit *dp_followed_orbit_new(DpSelection *selection, DpNotifier *notifier);

/* Follows the selected orbit to both ends of the energy slider, and chooses its branch. */
void dp_followed_orbit_start(DpFollowedOrbit *self);
/* The chosen branch's whole tree, if there is one. */
void dp_followed_orbit_forget(DpFollowedOrbit *self);
/* The BranchTree of the current model. */
const GPtrArray *dp_followed_orbit_get_trees(DpFollowedOrbit *self);
/* NULL only if there is no tree. `tree` may be NULL. */
const TreeBranch *dp_followed_orbit_get_chosen(DpFollowedOrbit *self, const BranchTree **tree);

/* Chooses the branch nearest to a point of its graph, goes to that energy and plays the orbit.
 * `pixel` is the size of one there. Returns FALSE if no branch is near. */
gboolean dp_followed_orbit_pick(DpFollowedOrbit *self, BranchQuantity quantity, GraphPoint at,
                                GraphPoint pixel);
/* Chooses the next or the previous branch, and plays it, at this energy if it reaches it. */
void dp_followed_orbit_step(DpFollowedOrbit *self, int by);
