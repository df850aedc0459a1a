#include "trajectory.h"
#include "signals.h"

#include <math.h>

struct _DpTrajectory {
    GObject parent_instance;

    PendulumData *data;
    Series *series;
    double energy_error;
    PendulumOutcome outcome;

    DpNotes *notes;
    char *name;
    Color color;
    gboolean visible;

    EngineJob *job;
    size_t target;
};

G_DEFINE_FINAL_TYPE(DpTrajectory, dp_trajectory, G_TYPE_OBJECT)

static guint changed_signal;

static void announce(DpTrajectory *self)
{
    g_signal_emit(self, changed_signal, 0);
}

static void finalize(GObject *object)
{
    DpTrajectory *self = DP_TRAJECTORY(object);
    g_clear_pointer(&self->job, engine_job_cancel);
    pendulum_data_free(self->data);
    series_unref(self->series);
    g_object_unref(self->notes);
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
    self->notes = dp_notes_new();
    dp_observe(self->notes, "changed", announce, self);
}

DpTrajectory *dp_trajectory_new(PendulumData *data, const char *name, Color color)
{
    DpTrajectory *self = g_object_new(DP_TYPE_TRAJECTORY, NULL);
    self->data = data;
    self->name = g_strdup(name);
    self->color = color;
    return self;
}

gboolean dp_trajectory_matches(DpTrajectory *self, const PendulumData *data)
{
    const PendulumState *a = pendulum_data_start(self->data);
    const PendulumState *b = pendulum_data_start(data);
    const PendulumIntegrator *mine = pendulum_data_integrator(self->data);
    const PendulumIntegrator *theirs = pendulum_data_integrator(data);
    return a->theta1 == b->theta1 && a->theta2 == b->theta2 && a->omega1 == b->omega1 &&
           a->omega2 == b->omega2 && mine->method == theirs->method && mine->step == theirs->step &&
           mine->tolerance == theirs->tolerance;
}

const PendulumData *dp_trajectory_get_data(DpTrajectory *self)
{
    return self->data;
}

Series *dp_trajectory_get_series(DpTrajectory *self)
{
    return self->series;
}

size_t dp_trajectory_get_count(DpTrajectory *self)
{
    return series_count(self->series);
}

double dp_trajectory_get_energy_error(DpTrajectory *self)
{
    return self->energy_error;
}

PendulumOutcome dp_trajectory_get_outcome(DpTrajectory *self)
{
    return self->outcome;
}

DpNotes *dp_trajectory_get_notes(DpTrajectory *self)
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
    announce(self);
}

Color dp_trajectory_get_color(DpTrajectory *self)
{
    return self->color;
}

void dp_trajectory_set_color(DpTrajectory *self, Color color)
{
    self->color = color;
    announce(self);
}

gboolean dp_trajectory_get_visible(DpTrajectory *self)
{
    return self->visible;
}

void dp_trajectory_set_visible(DpTrajectory *self, gboolean visible)
{
    self->visible = visible;
    announce(self);
}

/* The playback and a job may both be ahead of the stored end. They compute the same numbers, so
 * whichever brings a point first supplies it. Returns whether anything changed. */
static gboolean keep_news(DpTrajectory *self, const EngineBatch *batch)
{
    size_t stored = series_count(self->series);
    if (batch->checkpoint.crossings < stored)
        return FALSE;
    size_t fresh = batch->checkpoint.crossings - stored;
    g_assert(fresh <= batch->count);

    for (size_t i = batch->count - fresh; i < batch->count; i++)
        self->energy_error = fmax(self->energy_error, fabs(batch->crossings[i].energy_error));
    if (fresh > 0)
        series_append(self->series, batch->crossings + (batch->count - fresh), fresh);
    if (fresh > 0 || batch->checkpoint.time > pendulum_data_now(self->data)->time)
        pendulum_data_restore(self->data, &batch->checkpoint);

    PendulumOutcome earlier_outcome = self->outcome;
    if (fresh > 0 || batch->outcome == PENDULUM_NO_CROSSING || batch->outcome == PENDULUM_DIVERGED)
        self->outcome = batch->outcome;
    return fresh > 0 || self->outcome != earlier_outcome;
}

void dp_trajectory_take_batch(DpTrajectory *self, const EngineBatch *batch)
{
    if (keep_news(self, batch))
        announce(self);
}

static void on_batch(const EngineBatch *batch, gpointer user_data)
{
    DpTrajectory *self = user_data;
    gboolean ended = batch->outcome != PENDULUM_RUNNING;
    if (ended) {
        self->job = NULL;
        self->target = 0;
    }
    if (keep_news(self, batch) || ended)
        announce(self);
}

void dp_trajectory_extend(DpTrajectory *self, Engine *engine, size_t count, EnginePriority priority)
{
    if (count <= series_count(self->series))
        return;

    EngineRun run = engine_run_default(self->data, count);
    const PendulumCheckpoint *now = pendulum_data_now(self->data);
    if (self->outcome == PENDULUM_NO_CROSSING) /* asked again, it waits as long again */
        run.patience += now->time - now->last_crossing_time;
    run.priority = priority;
    run.handler = on_batch;
    run.user_data = self;

    g_clear_pointer(&self->job, engine_job_cancel);
    self->job = engine_submit_run(engine, &run);
    self->target = count;
    announce(self);
}

void dp_trajectory_pause(DpTrajectory *self)
{
    if (!self->job)
        return;
    g_clear_pointer(&self->job, engine_job_cancel);
    announce(self);
}

gboolean dp_trajectory_is_computing(DpTrajectory *self)
{
    return self->job != NULL;
}

size_t dp_trajectory_get_target(DpTrajectory *self)
{
    return self->target;
}
