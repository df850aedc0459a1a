#include "app/state/document/trajectory.h"
#include "app/state/document/orbit-note.h"
#include "app/state/signals.h"
#include "tasks/import/import.h"

#include <math.h>

struct _DpTrajectory {
    GObject parent_instance;

    Motion *motion; /* made when first needed, as are the notes: an atlas may hold very many */
    Motion *bookmark;
    Series *series;
    double energy_error;
    PendulumOutcome outcome;

    AtlasTrajectory record; /* its identity, and the progress that it was loaded with */
    GArray *held;           /* PendulumCrossing: found while loading. NULL once it is loaded */
    gboolean unreadable;
    guint restarts;

    DpNotes *notes;
    Orbit *orbit; /* read from the notes when first asked for */
    char *name;
    Color color;
    gboolean visible;

    EngineJob *job;
    size_t target;
};

G_DEFINE_FINAL_TYPE(DpTrajectory, dp_trajectory, G_TYPE_OBJECT)

static guint changed_signal;

static void emit_changed(DpTrajectory *self)
{
    g_signal_emit(self, changed_signal, 0);
}

static void on_note_changed(DpTrajectory *self, const char *key)
{
    if (dp_orbit_uses_note(key))
        g_clear_pointer(&self->orbit, orbit_free);
    emit_changed(self);
}

static void finalize(GObject *object)
{
    DpTrajectory *self = DP_TRAJECTORY(object);
    g_clear_pointer(&self->job, engine_job_cancel);
    motion_free(self->motion);
    motion_free(self->bookmark);
    series_unref(self->series);
    g_clear_pointer(&self->held, g_array_unref);
    g_clear_object(&self->notes);
    orbit_free(self->orbit);
    g_free(self->name);
    G_OBJECT_CLASS(dp_trajectory_parent_class)->finalize(object);
}

static void dp_trajectory_class_init(DpTrajectoryClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
    changed_signal = dp_signal_new(klass, "changed");
}

static void dp_trajectory_init(DpTrajectory *self)
{
    self->series = series_new();
    self->visible = TRUE;
}

static Motion *ensure_motion(DpTrajectory *self)
{
    if (!self->motion)
        self->motion = atlas_trajectory_create_motion(&self->record);
    return self->motion;
}

DpTrajectory *dp_trajectory_new(Motion *motion, const char *name, Color color)
{
    DpTrajectory *self = g_object_new(DP_TYPE_TRAJECTORY, NULL);
    self->motion = motion;
    self->record = atlas_trajectory_for_motion(motion);
    self->name = g_strdup(name);
    self->color = color;
    return self;
}

DpTrajectory *dp_trajectory_new_numbered(Motion *motion, guint number)
{
    g_autofree char *name = g_strdup_printf("%u", number);
    return dp_trajectory_new(motion, name, color_from_palette(number - 1));
}

DpTrajectory *dp_trajectory_new_for_record(const AtlasTrajectory *record)
{
    DpTrajectory *self = g_object_new(DP_TYPE_TRAJECTORY, NULL);
    self->name = g_strdup(record->name);
    self->color = record->color;
    self->record = *record;
    self->record.name = NULL;
    self->visible = !record->hidden;
    self->outcome = record->progress.outcome;
    self->energy_error = record->progress.worst_energy_error;
    if (record->progress.checkpoint.crossings > 0)
        self->held = g_array_new(FALSE, FALSE, sizeof(PendulumCrossing));
    return self;
}

void dp_trajectory_show_loaded(DpTrajectory *self)
{
    self->unreadable = FALSE;
    emit_changed(self);
}

void dp_trajectory_finish_loading(DpTrajectory *self, Series *points)
{
    g_assert(dp_trajectory_is_loading(self));
    self->unreadable = !points;
    if (points) {
        g_assert(series_count(points) == self->record.progress.checkpoint.crossings);
        g_autoptr(GArray) held = g_steal_pointer(&self->held);
        series_append(points, (const PendulumCrossing *)(gpointer)held->data, held->len);
        Series *earlier = self->series;
        self->series = series_ref(points);
        series_unref(earlier);
    }
    emit_changed(self);
}

gboolean dp_trajectory_is_loading(DpTrajectory *self)
{
    return self->held != NULL;
}

gboolean dp_trajectory_is_unreadable(DpTrajectory *self)
{
    return self->unreadable;
}

void dp_trajectory_follow(DpTrajectory *self, const AtlasTrajectory *stored)
{
    self->record.wanted = MAX(stored->wanted, self->job ? self->target : 0);
    /* E0 sets a checkpoint's units, so copies that differ in it cannot be spliced. */
    if (stored->progress.checkpoint.crossings <= dp_trajectory_get_length(self) ||
        stored->energy != self->record.energy)
        return;

    self->record.progress = stored->progress;
    self->outcome = stored->progress.outcome;
    self->energy_error = stored->progress.worst_energy_error;
    if (self->motion && !dp_trajectory_is_imported(self))
        motion_restore(self->motion, &stored->progress.checkpoint);
    g_clear_pointer(&self->held, g_array_unref);
    self->held = g_array_new(FALSE, FALSE, sizeof(PendulumCrossing));
    emit_changed(self);
}

void dp_trajectory_restart(DpTrajectory *self, Engine *engine)
{
    g_assert(dp_trajectory_is_loading(self) && !dp_trajectory_is_imported(self));
    size_t length = MAX(dp_trajectory_get_length(self), self->job ? self->target : 0);
    motion_rewind(ensure_motion(self));
    g_clear_pointer(&self->held, g_array_unref);
    series_unref(self->series);
    self->series = series_new();
    self->unreadable = FALSE;
    self->outcome = PENDULUM_RUNNING;
    self->energy_error = 0;
    self->restarts++;
    dp_trajectory_extend(self, engine, length, ENGINE_NORMAL);
}

guint dp_trajectory_count_restarts(DpTrajectory *self)
{
    return self->restarts;
}

const AtlasTrajectory *dp_trajectory_get_identity(DpTrajectory *self)
{
    return &self->record;
}

AtlasTrajectory dp_trajectory_describe(DpTrajectory *self)
{
    AtlasTrajectory record = self->record;
    record.name = self->name;
    record.color = self->color;
    record.hidden = !self->visible;
    if (self->motion && !dp_trajectory_is_imported(self) && !dp_trajectory_is_loading(self))
        record.progress =
            (AtlasProgress){*motion_now(self->motion), self->outcome, self->energy_error};
    return record;
}

void dp_trajectory_set_position(DpTrajectory *self, gint64 position)
{
    self->record.position = position;
}

gboolean dp_trajectory_is_imported(DpTrajectory *self)
{
    return !atlas_trajectory_can_extend(&self->record);
}

guint dp_trajectory_count_damaged(DpTrajectory *self)
{
    g_autoptr(GVariant) count =
        self->notes ? dp_notes_get_value(self->notes, IMPORT_DAMAGED_NOTE, "u") : NULL;
    return count ? g_variant_get_uint32(count) : 0;
}

gboolean dp_trajectory_matches(DpTrajectory *self, const Motion *motion)
{
    return !dp_trajectory_is_imported(self) &&
           state_equal(&self->record.start, motion_start(motion)) &&
           integrator_equal(&self->record.integrator, motion_integrator(motion));
}

const Motion *dp_trajectory_get_motion(DpTrajectory *self)
{
    return ensure_motion(self);
}

Series *dp_trajectory_get_series(DpTrajectory *self)
{
    return self->series;
}

size_t dp_trajectory_get_count(DpTrajectory *self)
{
    return series_count(self->series);
}

size_t dp_trajectory_get_length(DpTrajectory *self)
{
    return self->held ? self->record.progress.checkpoint.crossings + self->held->len
                      : series_count(self->series);
}

double dp_trajectory_get_energy_error(DpTrajectory *self)
{
    return self->energy_error;
}

PendulumOutcome dp_trajectory_get_outcome(DpTrajectory *self)
{
    return self->outcome;
}

void dp_trajectory_set_bookmark(DpTrajectory *self, Motion *motion)
{
    g_assert(!self->bookmark);
    self->bookmark = motion;
}

Motion *dp_trajectory_steal_bookmark(DpTrajectory *self)
{
    return g_steal_pointer(&self->bookmark);
}

const Orbit *dp_trajectory_get_orbit(DpTrajectory *self)
{
    if (self && self->notes && !self->orbit)
        self->orbit = orbit_from_notes(dp_notes_get_all(self->notes));
    return self ? self->orbit : NULL;
}

DpNotes *dp_trajectory_get_notes(DpTrajectory *self)
{
    if (!self->notes) {
        self->notes = dp_notes_new();
        dp_observe(self->notes, "changed", on_note_changed, self);
    }
    return self->notes;
}

DpNotes *dp_trajectory_peek_notes(DpTrajectory *self)
{
    return self->notes;
}

const char *dp_trajectory_get_name(DpTrajectory *self)
{
    return self->name;
}

void dp_trajectory_set_name(DpTrajectory *self, const char *name)
{
    g_autofree char *old = self->name;
    self->name = g_strdup(name);
    emit_changed(self);
}

Color dp_trajectory_get_color(DpTrajectory *self)
{
    return self->color;
}

void dp_trajectory_set_color(DpTrajectory *self, Color color)
{
    self->color = color;
    emit_changed(self);
}

gboolean dp_trajectory_get_visible(DpTrajectory *self)
{
    return self->visible;
}

void dp_trajectory_set_visible(DpTrajectory *self, gboolean visible)
{
    self->visible = visible;
    emit_changed(self);
}

static void append(DpTrajectory *self, const PendulumCrossing *crossings, size_t count)
{
    if (dp_trajectory_is_loading(self))
        g_array_append_vals(self->held, crossings, (guint)count);
    else
        series_append(self->series, crossings, count);
}

/* The player and a job may both be ahead of the stored end. They compute the same numbers, so
 * whichever brings a point first supplies it. Returns whether anything changed. */
static gboolean keep_new_points(DpTrajectory *self, const Delivery *delivery)
{
    size_t stored = dp_trajectory_get_length(self);
    if (dp_trajectory_is_imported(self) || delivery->checkpoint.crossings < stored)
        return FALSE;
    size_t fresh = delivery->checkpoint.crossings - stored;
    if (fresh > delivery->count) /* the player is ahead of one that has been restarted */
        return FALSE;
    Motion *motion = ensure_motion(self);

    for (size_t i = delivery->count - fresh; i < delivery->count; i++)
        self->energy_error = fmax(self->energy_error, fabs(delivery->crossings[i].energy_error));
    if (fresh > 0)
        append(self, delivery->crossings + (delivery->count - fresh), fresh);
    if (fresh > 0 || delivery->checkpoint.time > motion_now(motion)->time)
        motion_restore(motion, &delivery->checkpoint);

    PendulumOutcome earlier_outcome = self->outcome;
    if (fresh > 0 || delivery->outcome == PENDULUM_NO_CROSSING ||
        delivery->outcome == PENDULUM_DIVERGED)
        self->outcome = delivery->outcome;
    return fresh > 0 || self->outcome != earlier_outcome;
}

void dp_trajectory_take_delivery(DpTrajectory *self, const Delivery *delivery)
{
    if (keep_new_points(self, delivery))
        emit_changed(self);
}

static void on_delivery(const Delivery *delivery, gpointer user_data)
{
    DpTrajectory *self = user_data;
    gboolean ended = delivery->outcome != PENDULUM_RUNNING;
    if (ended) {
        self->job = NULL;
        self->target = 0;
    }
    if (keep_new_points(self, delivery) || ended)
        emit_changed(self);
}

void dp_trajectory_extend(DpTrajectory *self, Engine *engine, size_t count, EnginePriority priority)
{
    if (dp_trajectory_is_imported(self) || count <= dp_trajectory_get_length(self))
        return;

    EngineRun run = engine_run_default(ensure_motion(self), count);
    const PendulumCheckpoint *now = motion_now(self->motion);
    if (self->outcome == PENDULUM_NO_CROSSING) /* asked again, it waits as long again */
        run.patience += now->time - now->last_crossing_time;
    run.priority = priority;
    run.handler = on_delivery;
    run.user_data = self;

    g_clear_pointer(&self->job, engine_job_cancel);
    self->job = engine_submit_run(engine, &run);
    self->target = self->record.wanted = count;
    emit_changed(self);
}

void dp_trajectory_pause(DpTrajectory *self)
{
    if (!self->job)
        return;
    g_clear_pointer(&self->job, engine_job_cancel);
    self->record.wanted = dp_trajectory_get_length(self);
    emit_changed(self);
}

gboolean dp_trajectory_is_computing(DpTrajectory *self)
{
    return self->job != NULL;
}

size_t dp_trajectory_get_target(DpTrajectory *self)
{
    return self->target;
}
