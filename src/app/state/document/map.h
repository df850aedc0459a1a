/* The map of one model and energy: a GListModel of DpTrajectory, oldest first, and its zoom.
 *
 * The signal "changed" follows anything that alters the picture, and "zoomed" a new viewport. */
#pragma once

#include "app/state/document/trajectory.h"
#include "app/state/notifier.h"
#include "plot/scene.h"

#include <gio/gio.h>

#define DP_TYPE_MAP (dp_map_get_type())
G_DECLARE_FINAL_TYPE(DpMap, dp_map, DP, MAP, GObject)

DpMap *dp_map_new(const Model *model, double energy);

const Model *dp_map_get_model(DpMap *self);
double dp_map_get_energy(DpMap *self);
/* Allows for the rounding of an energy that was computed from a pose. */
gboolean dp_map_matches(DpMap *self, const Model *model, double energy);
/* The key of a note of the document that belongs to this map. */
char *dp_map_make_note_key(DpMap *self, const char *name);

guint dp_map_get_size(DpMap *self);
/* Borrowed. */
DpTrajectory *dp_map_get(DpMap *self, guint position);
gboolean dp_map_find(DpMap *self, DpTrajectory *trajectory, guint *position);
/* Loaded or not. */
size_t dp_map_count_points(DpMap *self);
/* Whether some of its points are still on their way from the atlas. */
gboolean dp_map_is_loading(DpMap *self);
gboolean dp_map_has_imports(DpMap *self);
/* Whether some of its trajectories may still be on their way. */
void dp_map_set_incomplete(DpMap *self, gboolean is_incomplete);
/* For a command that must not miss a point: returns whether all that are visible have come from
 * the atlas, and otherwise notifies the user. */
gboolean dp_map_require_points(DpMap *self, DpNotifier *notifier);
/* Unnamed trajectories are called by a number, which is not given twice on one map. */
guint dp_map_next_number(DpMap *self);
void dp_map_insert(DpMap *self, guint position, DpTrajectory *trajectory);
void dp_map_remove(DpMap *self, DpTrajectory *trajectory);
/* The changes between these two are signalled as one. They nest, and the main loop must not run
 * between them. */
void dp_map_freeze(DpMap *self);
void dp_map_thaw(DpMap *self);

/* The one trajectory shown, or NULL for all that are visible. */
DpTrajectory *dp_map_get_solo(DpMap *self);
void dp_map_set_solo(DpMap *self, DpTrajectory *trajectory);
/* Makes it visible, and ends another's solo. */
void dp_map_reveal(DpMap *self, DpTrajectory *trajectory);
gboolean dp_map_shows(DpMap *self, DpTrajectory *trajectory);

/* A snapshot of the current view, with one layer for each trajectory shown. */
Scene *dp_map_make_scene(DpMap *self, DpTrajectory *selected);
/* The trajectory whose points these are, or NULL. */
DpTrajectory *dp_map_find_series(DpMap *self, const Series *series);
/* The trajectory with the start and integrator of `motion`, or NULL. */
DpTrajectory *dp_map_find_motion(DpMap *self, const Motion *motion);

const Viewport *dp_map_get_viewport(DpMap *self);
Viewport dp_map_get_whole_view(DpMap *self);
gboolean dp_map_is_zoomed(DpMap *self);
/* A new step remembers the current view for dp_map_zoom_back(). The later moves of one gesture are
 * not new steps. */
void dp_map_zoom_to(DpMap *self, const Viewport *viewport, gboolean new_step);
/* As in zoom-steps.h. Others may be put before the last. */
GArray *dp_map_get_zoom_steps(DpMap *self);
void dp_map_zoom_back(DpMap *self);
void dp_map_zoom_reset(DpMap *self);
