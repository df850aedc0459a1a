#include "app/state/playback/playback.h"
#include "app/state/document/orbit-note.h"
#include "app/state/playback/pace.h"
#include "app/state/signals.h"

#include <math.h>

enum {
    SAMPLES_PER_SECOND = 120,
    KEPT_SAMPLES = 1024
};

static const gint64 FLASH_DURATION = 120 * G_TIME_SPAN_MILLISECOND;
static const gint64 RATE_PERIOD = 500 * G_TIME_SPAN_MILLISECOND;
/* Any faster and the flashes would be a strobe. */
static const double MAX_FLASHING_SPEED = 4;
/* Beyond this, a step is lost in the rounding of the time. */
static const double MAX_SOUGHT_TIME = 1e12;

struct _DpPlayback {
    DpPlayer parent_instance;
    Engine *engine;

    DpFrame frame, preview;
    GArray *samples;
    DpTrajectory *trajectory;
    Motion *cursor;

    EngineJob *job, *seek;
    double sought;     /* time */
    double patience;   /* for the next crossing */
    uint64_t pause_at; /* crossings */
    gint64 flash_end;
    struct {
        gint64 clock;
        double time;
        uint64_t crossings;
    } rate_origin;
};

G_DEFINE_FINAL_TYPE(DpPlayback, dp_playback, DP_TYPE_PLAYER)

static const char BOOKMARK_KEY[] = "dp-playback-bookmark";

static guint halted_signal;

static void dispose(GObject *object)
{
    DpPlayback *self = DP_PLAYBACK(object);
    g_clear_pointer(&self->job, engine_job_cancel);
    g_clear_pointer(&self->seek, engine_job_cancel);
    g_clear_object(&self->trajectory);
    G_OBJECT_CLASS(dp_playback_parent_class)->dispose(object);
}

static void finalize(GObject *object)
{
    DpPlayback *self = DP_PLAYBACK(object);
    motion_free(self->cursor);
    g_array_unref(self->samples);
    G_OBJECT_CLASS(dp_playback_parent_class)->finalize(object);
}

static void stop(DpPlayer *player)
{
    dp_playback_stop(DP_PLAYBACK(player));
}

static void back_to_start(DpPlayer *player)
{
    dp_playback_rewind(DP_PLAYBACK(player));
}

static void tick(DpPlayer *player, gint64 frame_time)
{
    dp_playback_tick(DP_PLAYBACK(player), frame_time);
}

static void dp_playback_class_init(DpPlaybackClass *klass)
{
    GObjectClass *object_class = G_OBJECT_CLASS(klass);
    object_class->dispose = dispose;
    object_class->finalize = finalize;
    DP_PLAYER_CLASS(klass)->stop = stop;
    DP_PLAYER_CLASS(klass)->rewind = back_to_start;
    DP_PLAYER_CLASS(klass)->tick = tick;

    halted_signal = g_signal_new("halted", DP_TYPE_PLAYBACK, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 1, G_TYPE_INT);
}

static void dp_playback_init(DpPlayback *self)
{
    self->samples = g_array_new(FALSE, FALSE, sizeof(DpSample));
}

static DpFrame still_frame(const Model *model, const PendulumState *pose)
{
    double energy = model_energy(model, pose);
    return (DpFrame){
        .model = *model, .state = *pose, .energy = energy, .pace = dp_pace(model, energy)};
}

DpPlayback *dp_playback_new(Engine *engine)
{
    DpPlayback *self = g_object_new(DP_TYPE_PLAYBACK, NULL);
    Model model = model_default();
    self->engine = engine;
    self->frame = still_frame(&model, &(PendulumState){0});
    return self;
}

const DpFrame *dp_playback_get_frame(DpPlayback *self)
{
    return self->preview.previewing ? &self->preview : &self->frame;
}

const DpSample *dp_playback_get_samples(DpPlayback *self, size_t *count)
{
    *count = self->preview.previewing ? 0 : self->samples->len;
    return (const DpSample *)(gpointer)self->samples->data;
}

DpTrajectory *dp_playback_get_trajectory(DpPlayback *self)
{
    return self->trajectory;
}

static void announce(DpPlayback *self)
{
    dp_player_announce(DP_PLAYER(self));
}

static void read_cursor(DpPlayback *self)
{
    const PendulumCheckpoint *now = motion_now(self->cursor);
    self->frame.state = now->state;
    self->frame.time = now->time;
    self->frame.energy_error = now->energy_error;
    self->frame.step = now->step;
    uint64_t lap = self->frame.lap.crossings;
    self->frame.crossings = lap && now->crossings ? (now->crossings - 1) % lap + 1 : now->crossings;
}

static uint64_t count_crossings(DpPlayback *self)
{
    return motion_now(self->cursor)->crossings;
}

static DpOrbitLoop lap_of(DpTrajectory *trajectory)
{
    Orbit orbit;
    return dp_trajectory_get_orbit(trajectory, &orbit) ? (DpOrbitLoop){orbit.period, orbit.duration}
                                                       : (DpOrbitLoop){0};
}

/* A periodic orbit has all its points after one lap. */
static void take_batch(DpPlayback *self, const EngineBatch *batch)
{
    motion_restore(self->cursor, &batch->checkpoint);
    read_cursor(self);
    if (self->frame.lap.crossings == 0)
        dp_trajectory_take_batch(self->trajectory, batch);
}

/* The trajectory keeps the cursor's place, for when it is watched again. */
static void leave_trajectory(DpPlayback *self)
{
    dp_playback_stop(self);
    if (self->trajectory)
        g_object_set_data_full(G_OBJECT(self->trajectory), BOOKMARK_KEY,
                               g_steal_pointer(&self->cursor), (GDestroyNotify)motion_free);
    g_clear_object(&self->trajectory);
    g_array_set_size(self->samples, 0);
    self->preview.previewing = FALSE;
}

void dp_playback_show_pose(DpPlayback *self, const Model *model, const PendulumState *pose)
{
    DpFrame frame = still_frame(model, pose);
    leave_trajectory(self);
    self->frame = frame;
    announce(self);
}

void dp_playback_watch(DpPlayback *self, DpTrajectory *trajectory)
{
    g_object_ref(trajectory);
    leave_trajectory(self);
    self->trajectory = trajectory;

    const Motion *data = dp_trajectory_get_data(trajectory);
    self->cursor = g_object_steal_data(G_OBJECT(trajectory), BOOKMARK_KEY);
    if (!self->cursor) {
        self->cursor = motion_copy(data);
        motion_rewind(self->cursor);
    }
    self->frame = still_frame(motion_model(data), motion_start(data));
    self->frame.energy = motion_energy(data);
    self->frame.lap = lap_of(trajectory);
    read_cursor(self);
    announce(self);
}

void dp_playback_preview(DpPlayback *self, const PendulumState *state)
{
    if (!state && !self->preview.previewing)
        return;
    if (state)
        self->preview = still_frame(&self->frame.model, state);
    self->preview.previewing = state != NULL;
    announce(self);
}

static void keep_samples(DpPlayback *self, const DpFrameTask *stride)
{
    if (stride->leapt)
        g_array_set_size(self->samples, 0);
    /* In slow motion the last sample only follows the frame, until an interval has passed. */
    guint count = self->samples->len;
    const DpSample *kept = (const DpSample *)(gpointer)self->samples->data;
    if (count >= 2 && kept[count - 1].time - kept[count - 2].time < stride->interval / 2)
        g_array_set_size(self->samples, count - 1);

    g_array_append_vals(self->samples, stride->samples->data, stride->samples->len);
    if (self->samples->len > KEPT_SAMPLES)
        g_array_remove_range(self->samples, 0, self->samples->len - KEPT_SAMPLES);
}

static void restart_rate(DpPlayback *self)
{
    self->rate_origin.clock = g_get_monotonic_time();
    self->rate_origin.time = self->frame.time;
    self->rate_origin.crossings = count_crossings(self);
}

static void measure_rate(DpPlayback *self)
{
    gint64 elapsed = g_get_monotonic_time() - self->rate_origin.clock;
    if (elapsed < RATE_PERIOD)
        return;
    double seconds = (double)elapsed / G_TIME_SPAN_SECOND;
    self->frame.rate = (self->frame.time - self->rate_origin.time) / seconds;
    self->frame.crossing_rate =
        (double)(count_crossings(self) - self->rate_origin.crossings) / seconds;
    restart_rate(self);
}

static void start_stride(DpPlayback *self);

static void on_stride(gpointer data, gboolean finished, gpointer user_data)
{
    DpPlayback *self = user_data;
    if (!finished)
        return;
    self->job = NULL;

    EngineBatch batch = dp_frame_task_get_batch(data);
    gboolean has_crossed = batch.checkpoint.crossings > count_crossings(self);
    take_batch(self, &batch);
    keep_samples(self, data);
    measure_rate(self);
    if (has_crossed && dp_playback_get_speed(self) <= MAX_FLASHING_SPEED) {
        self->frame.flashing = TRUE;
        self->flash_end = g_get_monotonic_time() + FLASH_DURATION;
    }
    announce(self);

    if (batch.outcome == PENDULUM_NO_CROSSING || batch.outcome == PENDULUM_DIVERGED ||
        batch.checkpoint.crossings >= self->pause_at)
        dp_playback_halt(self, batch.outcome);
    else
        start_stride(self);
}

static void start_stride(DpPlayback *self)
{
    double until = dp_player_get_due(DP_PLAYER(self));
    if (self->job || !dp_playback_get_playing(self) || self->preview.previewing ||
        until <= self->frame.time)
        return;

    EngineTask task = {
        .slice = dp_frame_task_take,
        .report = on_stride,
        .data = dp_frame_task_new(self->cursor, until, self->frame.pace / SAMPLES_PER_SECOND,
                                  self->pause_at - count_crossings(self), self->patience),
        .free_data = dp_frame_task_free,
        .priority = ENGINE_URGENT,
        .user_data = self,
    };
    if (self->frame.lap.crossings > 0)
        dp_frame_task_loop(task.data, self->frame.lap.crossings);
    self->job = engine_submit_task(self->engine, &task);
}

void dp_playback_tick(DpPlayback *self, gint64 frame_time)
{
    if (g_get_monotonic_time() >= self->flash_end)
        self->frame.flashing = FALSE;
    dp_player_run_clock(DP_PLAYER(self), frame_time, self->frame.time,
                        self->preview.previewing ? 0 : self->frame.pace);
    start_stride(self);
}

gboolean dp_playback_get_playing(DpPlayback *self)
{
    return dp_player_get_playing(DP_PLAYER(self));
}

void dp_playback_play(DpPlayback *self)
{
    if (dp_playback_get_playing(self) || !self->trajectory)
        return;

    const PendulumCheckpoint *now = motion_now(self->cursor);
    self->patience = motion_patience(self->cursor) + (now->time - now->last_crossing_time);
    self->pause_at = MAX((now->crossings / DP_POINTS_PER_RUN + 1) * DP_POINTS_PER_RUN,
                         dp_trajectory_get_length(self->trajectory));
    self->frame.lap = lap_of(self->trajectory);
    if (self->frame.lap.crossings > 0)
        self->pause_at = G_MAXUINT64;
    g_clear_pointer(&self->seek, engine_job_cancel);
    restart_rate(self);

    dp_player_set_playing(DP_PLAYER(self), TRUE);
    start_stride(self);
}

void dp_playback_stop(DpPlayback *self)
{
    g_clear_pointer(&self->seek, engine_job_cancel);
    if (!dp_playback_get_playing(self))
        return;
    g_clear_pointer(&self->job, engine_job_cancel);
    self->frame.flashing = FALSE;
    self->frame.rate = self->frame.crossing_rate = 0;
    dp_player_set_playing(DP_PLAYER(self), FALSE);
    announce(self);
}

void dp_playback_halt(DpPlayback *self, PendulumOutcome reason)
{
    dp_playback_stop(self);
    g_signal_emit(self, halted_signal, 0, reason);
}

void dp_playback_rewind(DpPlayback *self)
{
    if (!self->trajectory)
        return;
    dp_playback_stop(self);
    motion_rewind(self->cursor);
    g_array_set_size(self->samples, 0);
    read_cursor(self);
    announce(self);
}

static void on_seeking(const EngineBatch *batch, gpointer user_data)
{
    DpPlayback *self = user_data;
    if (batch->outcome != PENDULUM_RUNNING)
        self->seek = NULL;
    take_batch(self, batch);
    announce(self);
}

void dp_playback_seek(DpPlayback *self, double time)
{
    if (!self->trajectory || !(time > 0 && time < MAX_SOUGHT_TIME))
        return;
    dp_playback_rewind(self);
    const PendulumCheckpoint *end = motion_now(dp_trajectory_get_data(self->trajectory));
    uint64_t last_crossing = dp_trajectory_get_length(self->trajectory) + 1;
    if (self->frame.lap.crossings > 0) {
        dp_orbit_loop_skip_to(&self->frame.lap, self->cursor, time);
        last_crossing += count_crossings(self);
    } else if (end->time <= time) {
        motion_restore(self->cursor, end);
    }

    EngineRun run = engine_run_default(self->cursor, last_crossing);
    run.until = self->sought = time;
    run.handler = on_seeking;
    run.user_data = self;
    self->seek = engine_submit_run(self->engine, &run);
}

double dp_playback_get_place(DpPlayback *self)
{
    return self->seek ? self->sought : self->frame.time;
}

double dp_playback_get_speed(DpPlayback *self)
{
    return dp_player_get_speed(DP_PLAYER(self));
}

gboolean dp_playback_can_shift_speed(DpPlayback *self, int notches)
{
    return dp_player_can_shift_speed(DP_PLAYER(self), notches);
}

void dp_playback_shift_speed(DpPlayback *self, int notches)
{
    dp_player_shift_speed(DP_PLAYER(self), notches);
}
