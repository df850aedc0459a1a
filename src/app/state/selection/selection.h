/* What the user is looking at in a document, and the commands that start motions there.
 *
 * Properties: "map", the current one; "model", of the Set-up; "trajectory", the one that the
 * pendulums play; "integrator", for new trajectories; and "active", which is FALSE while the window
 * shows another pendulum. */
#pragma once

#include "app/state/document/document.h"
#include "app/state/playback/player.h"

#define DP_TYPE_SELECTION (dp_selection_get_type())
G_DECLARE_FINAL_TYPE(DpSelection, dp_selection, DP, SELECTION, GObject)

/* The range of the energy slider, in a model's unit of energy. */
#define DP_LOWEST_ENERGY 1e-3
#define DP_HIGHEST_ENERGY 1e5

DpSelection *dp_selection_new(DpDocument *document, GSettings *settings, DpNotifier *notifier);

DpDocument *dp_selection_get_document(DpSelection *self);
DpPlayer *dp_selection_get_player(DpSelection *self);

gboolean dp_selection_get_active(DpSelection *self);
void dp_selection_set_active(DpSelection *self, gboolean active);

/* Never NULL. */
DpMap *dp_selection_get_map(DpSelection *self);
void dp_selection_set_map(DpSelection *self, DpMap *map);
/* The pose must have the map's energy. */
void dp_selection_set_map_and_pose(DpSelection *self, DpMap *map, const PendulumState *pose);

/* The current map's, but it may have friction. Start then plays the pose with that friction and
 * adds no trajectory, and the current map follows the falling energy. */
const Model *dp_selection_get_model(DpSelection *self);

/* One of the current map's, or NULL. */
DpTrajectory *dp_selection_get_trajectory(DpSelection *self);
void dp_selection_set_trajectory(DpSelection *self, DpTrajectory *trajectory);

/* Where Start would begin anew: the start of what is being played, or the pose. */
PendulumState dp_selection_get_starting_pose(DpSelection *self);
const PendulumIntegrator *dp_selection_get_integrator(DpSelection *self);

/* Each of these changes nothing if it fails. A new pose, energy or model stops the motion and
 * selects the map that goes with it. */
gboolean dp_selection_set_pose(DpSelection *self, const PendulumState *pose, GError **error);
gboolean dp_selection_set_energy(DpSelection *self, double energy, GError **error);
gboolean dp_selection_set_model(DpSelection *self, const Model *model, GError **error);
/* As the user changes a model: with the setting "keep-energy-ratio", the energy keeps its ratio to
 * the largest potential energy, and the pose is altered to suit. */
gboolean dp_selection_adjust_model(DpSelection *self, const Model *model, GError **error);
gboolean dp_selection_set_integrator(DpSelection *self, const PendulumIntegrator *integrator,
                                     GError **error);

/* Starts a trajectory from the pose, carries on with the selected one, or stops. */
void dp_selection_toggle(DpSelection *self);

/* Shows the start at a point of the map in the pendulums; NULL, or a point outside the region, ends
 * the preview. */
void dp_selection_preview(DpSelection *self, const PendulumPoint *point);
/* All that a right click does. It ends the preview, and notifies the user if nothing started. */
void dp_selection_seed(DpSelection *self, PendulumPoint point);
/* The same for a pose, whose map becomes the current one. */
void dp_selection_release(DpSelection *self, const PendulumState *pose);
