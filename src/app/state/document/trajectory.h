/* One trajectory on a map: its points, its looks, and the job that lengthens it.
 *
 * The signal "changed" follows new points, new looks and a change of status. */
#pragma once

#include "app/state/document/notes.h"
#include "base/color.h"
#include "base/series.h"
#include "core/analysis/orbit.h"
#include "engine/engine.h"
#include "store/atlas/atlas.h"

#include <glib-object.h>

#define DP_TYPE_TRAJECTORY (dp_trajectory_get_type())
G_DECLARE_FINAL_TYPE(DpTrajectory, dp_trajectory, DP, TRAJECTORY, GObject)

/* A run pauses at each multiple of this, so that nothing eats the memory unattended. */
enum {
    DP_POINTS_PER_RUN = 100000
};

/* Takes `motion`, which stands at its start. */
DpTrajectory *dp_trajectory_new(Motion *motion, const char *name, Color color);
/* The same, with the name and colour that go with a number. */
DpTrajectory *dp_trajectory_new_numbered(Motion *motion, guint number);

/* One from a file. It is loading until it is given the record's points, and holds back any that it
 * finds meanwhile. Until then, one other thread may read them into its series. */
DpTrajectory *dp_trajectory_new_for_record(const AtlasTrajectory *record);
/* Some more have arrived there. */
void dp_trajectory_show_loaded(DpTrajectory *self);
/* NULL says that they cannot be read for now. */
void dp_trajectory_finish_loading(DpTrajectory *self, Series *points);
gboolean dp_trajectory_is_loading(DpTrajectory *self);
gboolean dp_trajectory_is_unreadable(DpTrajectory *self);

/* Another program has taken it further in the file. If that is past its end, it is loading again.
 */
void dp_trajectory_follow(DpTrajectory *self, const AtlasTrajectory *stored);
/* Drops its points, which cannot be read, and computes as many from its start. */
void dp_trajectory_restart(DpTrajectory *self, Engine *engine);
guint dp_trajectory_count_restarts(DpTrajectory *self);

/* For atlas_trajectory_hash() and atlas_trajectory_equal(), and nothing else. */
const AtlasTrajectory *dp_trajectory_get_identity(DpTrajectory *self);
/* As an atlas should hold it, without the points that are held back. The name is borrowed. */
AtlasTrajectory dp_trajectory_describe(DpTrajectory *self);
void dp_trajectory_set_position(DpTrajectory *self, gint64 position);

/* Its points come from another program, or from other numerics, so it never grows. Its motion
 * stands at its start. */
gboolean dp_trajectory_is_imported(DpTrajectory *self);
/* The points that its import skipped. */
guint dp_trajectory_count_damaged(DpTrajectory *self);

/* Whether `motion` would compute this trajectory's points. */
gboolean dp_trajectory_matches(DpTrajectory *self, const Motion *motion);

/* It stands after the last stored point. */
const Motion *dp_trajectory_get_motion(DpTrajectory *self);
Series *dp_trajectory_get_series(DpTrajectory *self);
/* The points in the series: not all while it is loading. */
size_t dp_trajectory_get_count(DpTrajectory *self);
/* The points that it has, loaded or not. */
size_t dp_trajectory_get_length(DpTrajectory *self);
/* The largest |dE| so far. */
double dp_trajectory_get_energy_error(DpTrajectory *self);
/* Why it last stopped growing. */
PendulumOutcome dp_trajectory_get_outcome(DpTrajectory *self);

/* Keeps a copy of its motion that stands where a player has left it. Takes `motion`. */
void dp_trajectory_set_bookmark(DpTrajectory *self, Motion *motion);
/* NULL if there is none. */
Motion *dp_trajectory_steal_bookmark(DpTrajectory *self);

DpNotes *dp_trajectory_get_notes(DpTrajectory *self);
/* NULL if it has never had any. */
DpNotes *dp_trajectory_peek_notes(DpTrajectory *self);
/* The periodic orbit that its notes say it is, or NULL. `self` may be NULL. */
const Orbit *dp_trajectory_get_orbit(DpTrajectory *self);
const char *dp_trajectory_get_name(DpTrajectory *self);
void dp_trajectory_set_name(DpTrajectory *self, const char *name);
Color dp_trajectory_get_color(DpTrajectory *self);
void dp_trajectory_set_color(DpTrajectory *self, Color color);
gboolean dp_trajectory_get_visible(DpTrajectory *self);
void dp_trajectory_set_visible(DpTrajectory *self, gboolean visible);

/* Keeps whatever part of the delivery lies past the stored end, unless it would leave a gap. */
void dp_trajectory_take_delivery(DpTrajectory *self, const Delivery *delivery);

/* Computes until there are `count` points. */
void dp_trajectory_extend(DpTrajectory *self, Engine *engine, size_t count,
                          EnginePriority priority);
void dp_trajectory_pause(DpTrajectory *self);
gboolean dp_trajectory_is_computing(DpTrajectory *self);
/* The count that it is on its way to, or was when it was paused. */
size_t dp_trajectory_get_target(DpTrajectory *self);
