#include "app/state/views/phase-sampler.h"
#include "app/state/signals.h"
#include "tasks/motion/phase.h"

#include <math.h>

/* At 1×, at least so many samples a second, and more where a rod would turn through a larger share
 * of its swing, or of a radian, between two of them. */
static const double SAMPLES_PER_SECOND = 50, LARGEST_TURN = 0.12;
static const double SLICE = 0.003; /* seconds */

/* Advances to `from` without samples, and takes them from there on. */
typedef struct {
    Motion *cursor;
    Sampler sampler;
    double from;
    double longest_interval;
    PendulumPair swings; /* rad */
    GArray *samples;
} SampleTask;

struct _DpPhaseSampler {
    GObject parent_instance;
    DpPlayer *player;
    Engine *engine;
    gboolean active;

    DpTrajectory *trajectory;
    Motion *cursor;
    GArray *samples;
    EngineJob *job;
    double reached; /* the latest time that it has followed the player to */
    PendulumCheckpoint checkpoint;
    gboolean skipped;
};

G_DEFINE_FINAL_TYPE(DpPhaseSampler, dp_phase_sampler, G_TYPE_OBJECT)

static guint changed_signal;

static void keep_latest(GArray *samples)
{
    if (samples->len > DP_PHASE_SAMPLER_CAPACITY)
        g_array_remove_range(samples, 0, samples->len - DP_PHASE_SAMPLER_CAPACITY);
}

static double turn_rate(double velocity, double acceleration, double swing)
{
    return fmax(fabs(velocity) / swing, sqrt(fabs(acceleration) / swing));
}

static double interval_after(const SampleTask *self, const PendulumState *state)
{
    PendulumPair accelerations = model_accelerations(motion_model(self->cursor), state);
    double rate = fmax(turn_rate(state->omega1, accelerations.upper, self->swings.upper),
                       turn_rate(state->omega2, accelerations.lower, self->swings.lower));
    /* A method that has run wild must not stall the curve. */
    return CLAMP(LARGEST_TURN / rate, self->longest_interval / 1000, self->longest_interval);
}

static gboolean take_slice(gpointer data)
{
    SampleTask *self = data;
    Sampler *sampler = &self->sampler;
    double deadline = sampler_deadline(SLICE);
    keep_latest(self->samples);
    while (sampler_next(sampler, deadline) || sampler->outcome == PENDULUM_DIVERGED) {
        MotionSample sample = motion_sample(self->cursor);
        g_array_append_val(self->samples, sample);
        if (sampler->outcome == PENDULUM_DIVERGED || sampler->time >= sampler->until)
            return FALSE;
        sampler->from = sampler->time;
        sampler->index = 1;
        sampler->interval = interval_after(self, &sample.state);
    }
    return sampler_is_unfinished(sampler);
}

static void sample_task_free(gpointer data)
{
    SampleTask *self = data;
    motion_free(self->cursor);
    g_array_unref(self->samples);
    g_free(self);
}

/* A task begins with the sample that ended the last one. In slow motion the one before that
 * stays the last to be kept, until the next is due. */
static void join(GArray *samples, const SampleTask *task)
{
    const MotionSample *kept = (const MotionSample *)(gpointer)samples->data;
    guint count = samples->len;
    gboolean joins = count > 0 && kept[count - 1].time >= task->from;
    gboolean early = joins && count > 1 &&
                     kept[count - 1].time - kept[count - 2].time <
                         interval_after(task, &kept[count - 2].state) / 2;
    guint repeated = joins;
    g_array_set_size(samples, joins ? count - early : 0);
    g_array_append_vals(samples, &g_array_index(task->samples, MotionSample, repeated),
                        task->samples->len - repeated);
    keep_latest(samples);
}

static void follow(DpPhaseSampler *self);

static void on_task_done(gpointer data, gboolean finished, gpointer user_data)
{
    DpPhaseSampler *self = user_data;
    const SampleTask *task = data;
    if (!finished)
        return;
    self->job = NULL;
    size_t count = self->samples->len;
    self->skipped =
        count > 0 && g_array_index(self->samples, MotionSample, count - 1).time < task->from;
    motion_restore(self->cursor, motion_now(task->cursor));
    join(self->samples, task);
    follow(self);
    g_signal_emit(self, changed_signal, 0);
}

static double swing_of(Coordinate angle, const DpFrame *frame)
{
    return fmin(1, coordinate_extent(angle, &frame->model, frame->energy));
}

static void submit_task(DpPhaseSampler *self, const DpFrame *frame, double from, double until)
{
    SampleTask *task = g_new(SampleTask, 1);
    *task = (SampleTask){
        .cursor = motion_copy(self->cursor),
        .from = from,
        .longest_interval = frame->pace / SAMPLES_PER_SECOND,
        .swings = {swing_of(COORDINATE_THETA1, frame), swing_of(COORDINATE_THETA2, frame)},
        .samples = g_array_sized_new(FALSE, FALSE, sizeof(MotionSample), 1),
    };
    task->sampler = sampler_default(&task->cursor, 1, from, 0, until);
    task->sampler.loop = frame->loop;
    orbit_loop_skip_to(&frame->loop, task->cursor, from);
    EngineTask work = {take_slice, on_task_done, task, sample_task_free, ENGINE_URGENT, self};
    self->reached = until;
    self->job = engine_submit_task(self->engine, &work);
}

/* `motion` is the player's, or NULL. */
static void start_over(DpPhaseSampler *self, DpTrajectory *trajectory, const Motion *motion)
{
    g_clear_pointer(&self->job, engine_job_cancel);
    g_clear_pointer(&self->cursor, motion_free);
    g_set_object(&self->trajectory, trajectory);
    g_array_set_size(self->samples, 0);
    self->reached = self->checkpoint.time = 0;
    self->skipped = FALSE;
    if (motion) {
        self->cursor = motion_copy(motion);
        motion_rewind(self->cursor);
    }
}

/* While the player adds points, the trajectory's stored end is a checkpoint right behind it, as is
 * a damped motion itself. That is noted at one frame and sampled from at the next. Returns whether
 * there is such a shortcut. */
static gboolean take_shortcut(DpPhaseSampler *self, const DpFrame *frame, double span)
{
    if (self->checkpoint.time <= self->reached) {
        const PendulumCheckpoint *end = motion_now(
            self->trajectory ? dp_trajectory_get_motion(self->trajectory) : frame->motion);
        if (end->time <= self->reached || end->time > frame->time)
            return FALSE;
        self->checkpoint = *end;
    }
    double from = self->checkpoint.time;
    if (frame->time > from) {
        motion_restore(self->cursor, &self->checkpoint);
        submit_task(self, frame, from, fmin(frame->time, from + span));
    }
    return TRUE;
}

static void follow(DpPhaseSampler *self)
{
    const DpFrame *frame = dp_player_get_frame(self->player);
    if (!self->active || self->job || frame->previewing || frame->time <= self->reached)
        return;

    double span = DP_PHASE_SAMPLER_CAPACITY * frame->pace / SAMPLES_PER_SECOND;
    gboolean far_behind = dp_player_get_playing(self->player) && frame->time - self->reached > span;
    if (!far_behind || frame->loop.crossings > 0 || !take_shortcut(self, frame, span))
        submit_task(self, frame, fmax(self->reached, frame->time - span), frame->time);
}

static void on_moved(DpPhaseSampler *self)
{
    const DpFrame *frame = dp_player_get_frame(self->player);
    DpTrajectory *trajectory = dp_player_get_trajectory(self->player);
    if (frame->previewing)
        return;
    if (trajectory != self->trajectory || !frame->motion != !self->cursor ||
        frame->time < fmax(self->reached, self->checkpoint.time))
        start_over(self, trajectory, frame->motion);
    follow(self);
    if (self->active && (self->samples->len == 0 || !dp_player_get_playing(self->player)))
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

const MotionSample *dp_phase_sampler_get_samples(DpPhaseSampler *self, size_t *count)
{
    *count = self->samples->len;
    return (const MotionSample *)(gpointer)self->samples->data;
}

gboolean dp_phase_sampler_is_behind(DpPhaseSampler *self)
{
    const DpFrame *frame = dp_player_get_frame(self->player);
    if (!self->cursor)
        return FALSE;
    return (self->skipped && dp_player_get_playing(self->player)) ||
           frame->time - motion_now(self->cursor)->time > fmax(frame->pace, frame->rate);
}

static void dispose(GObject *object)
{
    start_over(DP_PHASE_SAMPLER(object), NULL, NULL);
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
    self->samples = g_array_new(FALSE, FALSE, sizeof(MotionSample));
}

DpPhaseSampler *dp_phase_sampler_new(DpPlayer *player, Engine *engine)
{
    DpPhaseSampler *self = g_object_new(DP_TYPE_PHASE_SAMPLER, NULL);
    self->player = player;
    self->engine = engine;
    dp_observe(player, "moved", on_moved, self);
    return self;
}
