/* The user's work, and every command on it. Views change nothing except through here.
 *
 * Properties: "map", the one on show, and "selected", the trajectory that the pendulums play.
 * The signal "message" (text, undoable) tells the user something, and "integrator-changed" follows
 * a new method or dT. "emptied" follows the loss of all maps and notes to another atlas.
 *
 * Analysis joins the map through three more: "decorate" (Scene *) lets it add to a scene,
 * "redecorate" asks for a new scene, and "pointed" (const PendulumPoint *) offers it a click on the
 * map, which it takes by returning TRUE. */
#pragma once

#include "app/state/playback/playback.h"
#include "app/state/session/history.h"
#include "app/state/session/map.h"

#define DP_TYPE_SESSION (dp_session_get_type())
G_DECLARE_FINAL_TYPE(DpSession, dp_session, DP, SESSION, GObject)

DpSession *dp_session_new(GSettings *settings);

GSettings *dp_session_get_settings(DpSession *self);
Engine *dp_session_get_engine(DpSession *self);
DpPlayback *dp_session_get_playback(DpSession *self);
DpHistory *dp_session_get_history(DpSession *self);
/* Those that belong to no one trajectory. */
DpNotes *dp_session_get_notes(DpSession *self);
/* Plain text. */
void dp_session_notify(DpSession *self, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* The maps that hold something, by energy. */
GListModel *dp_session_get_maps(DpSession *self);
/* Never NULL. */
DpMap *dp_session_get_map(DpSession *self);
void dp_session_show_map(DpSession *self, DpMap *map);
/* The map as it is on show, with its mirror and its decorations. */
Scene *dp_session_make_scene(DpSession *self);

/* For a command that must not miss a point of the map: returns whether all that are visible have
 * come from the atlas, and otherwise tells the user. */
gboolean dp_session_require_points(DpSession *self);

/* Each of these changes nothing if it fails. A new pose, energy or model stops the motion and shows
 * the map that goes with it. */
gboolean dp_session_set_pose(DpSession *self, const PendulumState *pose, GError **error);
gboolean dp_session_set_energy(DpSession *self, double energy, GError **error);
gboolean dp_session_set_model(DpSession *self, const Model *model, GError **error);
gboolean dp_session_set_integrator(DpSession *self, const PendulumIntegrator *integrator,
                                   GError **error);
const PendulumIntegrator *dp_session_get_integrator(DpSession *self);

/* Starts a trajectory from the pose, carries on with the selected one, or stops. */
void dp_session_toggle(DpSession *self);

/* Shows the start at a point of the map in the pendulums; NULL, or a point outside the region, ends
 * the preview. */
void dp_session_preview(DpSession *self, const PendulumPoint *point);
/* All that a right click does. It ends the preview, and tells the user if nothing started. */
void dp_session_seed(DpSession *self, PendulumPoint point);

/* May be NULL. */
DpTrajectory *dp_session_get_selected(DpSession *self);
void dp_session_select(DpSession *self, DpTrajectory *trajectory);

/* These can be undone. */
void dp_session_add(DpSession *self, DpTrajectory *const *trajectories, guint count);
void dp_session_remove(DpSession *self, DpTrajectory *trajectory);
void dp_session_remove_latest(DpSession *self);
void dp_session_clear_map(DpSession *self);
void dp_session_recolor(DpSession *self, DpTrajectory *trajectory, Color color);
/* Replaces an imported trajectory, or with NULL all on the map, by accurate ones of the same start,
 * length and looks. */
void dp_session_recompute(DpSession *self, DpTrajectory *imported);

/* The next trajectory of the present map, named and coloured but not yet added. Takes `data`. */
DpTrajectory *dp_session_make_trajectory(DpSession *self, Motion *data);
void dp_session_compute_more(DpSession *self, DpTrajectory *trajectory);
