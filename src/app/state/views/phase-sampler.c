#include "app/state/views/phase-sampler.h"
#include "app/state/signals.h"
#include "app/state/views/lockstep.h"
#include "app/state/views/phase.h"

#include <math.h>

/* At 1×, at least so many samples a second, and more where a rod would turn through a larger share
 * of its swing, or of a radian, between two of them. */
static const double SAMPLES_PER_SECOND = 50, LARGEST_TURN = 0.12;

/* One job: up to `from` unseen, and from there to `until` with samples. */
typedef struct {
    Motion *cursor;
    DpOrbitLoop lap;
    double from, until;
    double next; /* the time of the next sample */
    double longest_interval;
    PendulumPair swings; /* rad */
    GArray *samples;
} Stretch;

struct _DpPhaseSampler {
    GObject parent_instance;
    DpPlayback *playback;
    Engine *engine;
    gboolean active;

    DpTrajectory *trajectory;
    Motion *cursor;
    GArray *samples;
    EngineJob *job;
    double reached; /* the latest time that it has followed the playback to */
    PendulumCheckpoint landmark;
    gboolean skipped;
};

G_DEFINE_FINAL_TYPE(DpPhaseSampler, dp_phase_sampler, G_TYPE_OBJECT)

static guint changed_signal;

static void keep_latest(GArray *samples)
{
    if (samples->len > DP_PHASE_SAMPLER_CAPACITY)
        g_array_remove_range(samples, 0, samples->len - DP_PHASE_SAMPLER_CAPACITY);
}

static double haste(double velocity, double acceleration, double swing)
{
    return fmax(fabs(velocity) / swing, sqrt(fabs(acceleration) / swing));
}

static double interval_after(const Stretch *self, const PendulumState *state)
{
    PendulumPair accelerations = model_accelerations(motion_model(self->cursor), state);
    double rate = fmax(haste(state->omega1, accelerations.upper, self->swings.upper),
                       haste(state->omega2, accelerations.lower, self->swings.lower));
    /* A method that has run wild must not stall the curve. */
    return CLAMP(LARGEST_TURN / rate, self->longest_interval / 1000, self->longest_interval);
}

static gboolean reach_next(Stretch *self, gint64 deadline)
{
    dp_orbit_loop_skip_to(&self->lap, self->cursor, self->next);
    return dp_lockstep_advance(&self->cursor, 1, self->next, deadline);
}

static gboolean take_slice(gpointer data)
{
    Stretch *self = data;
    const PendulumCheckpoint *now = motion_now(self->cursor);
    gint64 deadline = dp_lockstep_deadline();
    while (reach_next(self, deadline)) {
        DpSample sample = {now->time, now->state};
        g_array_append_val(self->samples, sample);
        if (self->next >= self->until)
            return FALSE;
        self->next = fmin(self->until, self->next + interval_after(self, &now->state));
        if (g_get_monotonic_time() >= deadline)
            break;
    }
    keep_latest(self->samples);
    return TRUE;
}

static void stretch_free(gpointer data)
{
    Stretch *self = data;
    motion_free(self->cursor);
    g_array_unref(self->samples);
    g_free(self);
}

/* A stretch begins with the sample that ended the last one. In slow motion the one before that
 * stays the last to be kept, until the next is due. */
static void join(GArray *samples, const Stretch *stretch)
{
    const DpSample *kept = (const DpSample *)(gpointer)samples->data;
    guint count = samples->len;
    gboolean joins = count > 0 && kept[count - 1].time >= stretch->from;
    gboolean early = joins && count > 1 &&
                     kept[count - 1].time - kept[count - 2].time <
                         interval_after(stretch, &kept[count - 2].state) / 2;
    guint repeated = joins;
    g_array_set_size(samples, joins ? count - early : 0);
    g_array_append_vals(samples, &g_array_index(stretch->samples, DpSample, repeated),
                        stretch->samples->len - repeated);
    keep_latest(samples);
}

static void follow(DpPhaseSampler *self);

static void on_stretch(gpointer data, gboolean finished, gpointer user_data)
{
    DpPhaseSampler *self = user_data;
    const Stretch *stretch = data;
    if (!finished)
        return;
    self->job = NULL;
    size_t count = self->samples->len;
    self->skipped =
        count > 0 && g_array_index(self->samples, DpSample, count - 1).time < stretch->from;
    motion_restore(self->cursor, motion_now(stretch->cursor));
    join(self->samples, stretch);
    follow(self);
    g_signal_emit(self, changed_signal, 0);
}

static double swing_of(DpCoordinate angle, const DpFrame *frame)
{
    return fmin(1, dp_coordinate_extent(angle, &frame->model, frame->energy));
}

static void start_stretch(DpPhaseSampler *self, const DpFrame *frame, double from, double until)
{
    Stretch *stretch = g_new(Stretch, 1);
    *stretch = (Stretch){
        .cursor = motion_copy(self->cursor),
        .lap = frame->lap,
        .from = from,
        .next = from,
        .until = until,
        .longest_interval = frame->pace / SAMPLES_PER_SECOND,
        .swings = {swing_of(DP_THETA1, frame), swing_of(DP_THETA2, frame)},
        .samples = g_array_sized_new(FALSE, FALSE, sizeof(DpSample), 1),
    };
    EngineTask task = {take_slice, on_stretch, stretch, stretch_free, ENGINE_URGENT, self};
    self->reached = until;
    self->job = engine_submit_task(self->engine, &task);
}

static void start_over(DpPhaseSampler *self, DpTrajectory *trajectory)
{
    g_clear_pointer(&self->job, engine_job_cancel);
    g_clear_pointer(&self->cursor, motion_free);
    g_set_object(&self->trajectory, trajectory);
    g_array_set_size(self->samples, 0);
    self->reached = self->landmark.time = 0;
    self->skipped = FALSE;
    if (trajectory) {
        self->cursor = motion_copy(dp_trajectory_get_data(trajectory));
        motion_rewind(self->cursor);
    }
}

/* While the playback adds points, the trajectory's stored end is a checkpoint right behind it. That
 * is noted at one frame and traced from at the next. Returns whether there is such a short cut. */
static gboolean take_short_cut(DpPhaseSampler *self, const DpFrame *frame, double span)
{
    if (self->landmark.time <= self->reached) {
        const PendulumCheckpoint *end = motion_now(dp_trajectory_get_data(self->trajectory));
        if (end->time <= self->reached || end->time > frame->time)
            return FALSE;
        self->landmark = *end;
    }
    double from = self->landmark.time;
    if (frame->time > from) {
        motion_restore(self->cursor, &self->landmark);
        start_stretch(self, frame, from, fmin(frame->time, from + span));
    }
    return TRUE;
}

static void follow(DpPhaseSampler *self)
{
    const DpFrame *frame = dp_playback_get_frame(self->playback);
    if (!self->active || self->job || frame->previewing || frame->time <= self->reached)
        return;

    double span = DP_PHASE_SAMPLER_CAPACITY * frame->pace / SAMPLES_PER_SECOND;
    gboolean outrun = dp_playback_get_playing(self->playback) && frame->time - self->reached > span;
    if (!outrun || frame->lap.crossings > 0 || !take_short_cut(self, frame, span))
        start_stretch(self, frame, fmax(self->reached, frame->time - span), frame->time);
}

static void on_moved(DpPhaseSampler *self)
{
    const DpFrame *frame = dp_playback_get_frame(self->playback);
    DpTrajectory *trajectory = dp_playback_get_trajectory(self->playback);
    if (frame->previewing)
        return;
    if (trajectory != self->trajectory || frame->time < fmax(self->reached, self->landmark.time))
        start_over(self, trajectory);
    follow(self);
    if (self->active && (self->samples->len == 0 || !dp_playback_get_playing(self->playback)))
        g_signal_emit(self, changed_signal, 0);
}

void dp_phase_sampler_set_active(DpPhaseSampler *self, gboolean active)
{
    self->active = active;
    if (!active && self->job) {
        g_clear_pointer(&self->job, engine_job_cancel);
        self->reached = motion_now(self->cursor)->time;
    }
    on_moved(self);
}

const DpSample *dp_phase_sampler_get_samples(DpPhaseSampler *self, size_t *count)
{
    *count = self->samples->len;
    return (const DpSample *)(gpointer)self->samples->data;
}

gboolean dp_phase_sampler_is_behind(DpPhaseSampler *self)
{
    const DpFrame *frame = dp_playback_get_frame(self->playback);
    if (!self->cursor)
        return FALSE;
    return (self->skipped && dp_playback_get_playing(self->playback)) ||
           frame->time - motion_now(self->cursor)->time > fmax(frame->pace, frame->rate);
}

static void dispose(GObject *object)
{
    start_over(DP_PHASE_SAMPLER(object), NULL);
    G_OBJECT_CLASS(dp_phase_sampler_parent_class)->dispose(object);
}

static void finalize(GObject *object)
{
    g_array_unref(DP_PHASE_SAMPLER(object)->samples);
    G_OBJECT_CLASS(dp_phase_sampler_parent_class)->finalize(object);
}

static void dp_phase_sampler_class_init(DpPhaseSamplerClass *klass)
{
    G_OBJECT_CLASS(klass)->dispose = dispose;
    G_OBJECT_CLASS(klass)->finalize = finalize;
    changed_signal = dp_signal_new(klass, "changed");
}

static void dp_phase_sampler_init(DpPhaseSampler *self)
{
    self->samples = g_array_new(FALSE, FALSE, sizeof(DpSample));
}

DpPhaseSampler *dp_phase_sampler_new(DpPlayback *playback, Engine *engine)
{
    DpPhaseSampler *self = g_object_new(DP_TYPE_PHASE_SAMPLER, NULL);
    self->playback = playback;
    self->engine = engine;
    dp_observe(playback, "moved", on_moved, self);
    return self;
}
