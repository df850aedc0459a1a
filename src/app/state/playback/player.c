#include "app/state/playback/player.h"
#include "app/state/playback/frame-task.h"
#include "app/state/signals.h"

#include <math.h>

enum {
    KEPT_SAMPLES = 1024,
    KEPT_MARKS = 24,
    NORMAL_SPEED = 5, /* in SPEEDS */
};

static const double SPEEDS[] = {1. / 64, 1. / 16, 1. / 8, 1. / 4, 1. / 2, 1,    2,
                                4,       8,       16,     64,     256,    1024, INFINITY};
/* Seconds. What a slow machine misses is not made up for. */
static const double MAX_LAG = 0.1;
static const gint64 FLASH_DURATION = 120 * G_TIME_SPAN_MILLISECOND;
static const gint64 RATE_PERIOD = 500 * G_TIME_SPAN_MILLISECOND;
/* Any faster and the flashes would be a strobe. */
static const double MAX_FLASHING_SPEED = 4;
/* Beyond this, a step is lost in the rounding of the time. */
static const double MAX_SOUGHT_TIME = 1e12;

struct _DpPlayer {
    GObject parent_instance;
    Engine *engine;
    double sample_rate;

    DpFrame frame, preview;
    Motion *motion, *previewed; /* of those two, or NULL */
    DpTrajectory *trajectory;   /* of which `motion` is a copy, or NULL */
    GArray *samples;
    GArray *marks; /* PendulumPoint */

    gboolean playing, real_time;
    int speed;  /* in SPEEDS */
    double due; /* the time that the frame should have */
    gint64 last_tick;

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

G_DEFINE_FINAL_TYPE(DpPlayer, dp_player, G_TYPE_OBJECT)

enum {
    PROP_PLAYING = 1,
    PROP_SPEED,
    PROP_COUNT
};

static GParamSpec *properties[PROP_COUNT];
static guint moved_signal, halted_signal, start_signal, pose_signal;

const DpFrame *dp_player_get_frame(DpPlayer *self)
{
    return self->preview.previewing ? &self->preview : &self->frame;
}

const DpFrame *dp_player_get_held_frame(DpPlayer *self)
{
    return &self->frame;
}

const MotionSample *dp_player_get_samples(DpPlayer *self, size_t *count)
{
    *count = self->preview.previewing ? 0 : self->samples->len;
    return (const MotionSample *)(gpointer)self->samples->data;
}

const PendulumPoint *dp_player_get_marks(DpPlayer *self, size_t *count)
{
    *count = self->preview.previewing ? 0 : self->marks->len;
    return (const PendulumPoint *)(gpointer)self->marks->data;
}

const Motion *dp_player_get_damped(DpPlayer *self)
{
    return self->motion && model_has_friction(motion_model(self->motion)) ? self->motion : NULL;
}

DpTrajectory *dp_player_get_trajectory(DpPlayer *self)
{
    return self->trajectory;
}

double dp_player_get_position(DpPlayer *self)
{
    return self->seek ? self->sought : self->frame.time;
}

gboolean dp_player_get_playing(DpPlayer *self)
{
    return self->playing;
}

static void emit_moved(DpPlayer *self)
{
    g_signal_emit(self, moved_signal, 0);
}

static DpFrame frame_of_pose(const Model *model, const PendulumState *pose)
{
    double energy = model_energy(model, pose);
    return (DpFrame){&MOTION_PLANAR, .model = *model, .state = *pose, .energy = energy,
                     .pace = motion_pace(model, energy)};
}

static void update_frame(DpFrame *frame, const Motion *motion)
{
    const PendulumCheckpoint *now = motion_now(motion);
    frame->motion = motion;
    frame->state = now->time > 0 ? now->state : *motion_start(motion);
    frame->time = now->time;
    frame->heat = motion_heat(motion);
    frame->energy_error = now->energy_error;
    frame->step = now->step;
    uint64_t period = frame->loop.crossings;
    frame->crossings =
        period && now->crossings ? (now->crossings - 1) % period + 1 : now->crossings;
}

static DpFrame frame_of_motion(const Motion *motion, OrbitLoop loop)
{
    const Model *model = motion_model(motion);
    DpFrame frame = {
        .kind = motion_kind(motion),
        .model = motion_kind(motion)->rods == 1 ? model_upper_rod(model) : *model,
        .energy = motion_energy(motion),
        .loop = loop,
        .pace = motion_pace(model, motion_energy(motion)),
    };
    update_frame(&frame, motion);
    return frame;
}

static uint64_t count_crossings(DpPlayer *self)
{
    return motion_now(self->motion)->crossings;
}

static OrbitLoop loop_of(DpTrajectory *trajectory)
{
    const Orbit *orbit = dp_trajectory_get_orbit(trajectory);
    return orbit ? (OrbitLoop){orbit->period, orbit->duration} : (OrbitLoop){0};
}

/* A trajectory keeps its position, for when it is played again. */
static void unload(DpPlayer *self)
{
    dp_player_stop(self);
    if (self->trajectory)
        dp_trajectory_set_bookmark(self->trajectory, g_steal_pointer(&self->motion));
    g_clear_object(&self->trajectory);
    g_clear_pointer(&self->motion, motion_free);
    g_array_set_size(self->samples, 0);
    g_array_set_size(self->marks, 0);
    self->preview.previewing = FALSE;
}

void dp_player_show_pose(DpPlayer *self, const Model *model, const PendulumState *pose)
{
    DpFrame frame = frame_of_pose(model, pose);
    unload(self);
    self->frame = frame;
    emit_moved(self);
}

void dp_player_set_motion(DpPlayer *self, Motion *motion)
{
    unload(self);
    self->motion = motion;
    self->frame = frame_of_motion(motion, (OrbitLoop){0});
    emit_moved(self);
}

void dp_player_set_trajectory(DpPlayer *self, DpTrajectory *trajectory)
{
    g_object_ref(trajectory);
    unload(self);
    self->trajectory = trajectory;
    self->motion = dp_trajectory_steal_bookmark(trajectory);
    if (!self->motion) {
        self->motion = motion_copy(dp_trajectory_get_motion(trajectory));
        motion_rewind(self->motion);
    }
    self->frame = frame_of_motion(self->motion, loop_of(trajectory));
    emit_moved(self);
}

void dp_player_preview(DpPlayer *self, const PendulumState *pose)
{
    if (!pose && !self->preview.previewing)
        return;
    if (pose)
        self->preview = frame_of_pose(&self->frame.model, pose);
    self->preview.previewing = pose != NULL;
    emit_moved(self);
}

void dp_player_preview_motion(DpPlayer *self, Motion *motion)
{
    motion_free(self->previewed);
    self->previewed = motion;
    if (motion)
        self->preview = frame_of_motion(motion, (OrbitLoop){0});
    self->preview.previewing = motion != NULL;
    emit_moved(self);
}

/* A periodic orbit has all its points after one period. */
static gboolean adds_points(DpPlayer *self)
{
    return self->trajectory && self->frame.loop.crossings == 0;
}

static void take_delivery(DpPlayer *self, const Delivery *delivery)
{
    update_frame(&self->frame, self->motion);
    if (adds_points(self))
        dp_trajectory_take_delivery(self->trajectory, delivery);
}

static void keep_samples(DpPlayer *self, const DpFrameTask *task)
{
    if (task->skipped)
        g_array_set_size(self->samples, 0);
    /* In slow motion the last sample only follows the frame, until an interval has passed. */
    guint count = self->samples->len;
    const MotionSample *kept = (const MotionSample *)(gpointer)self->samples->data;
    if (count >= 2 && kept[count - 1].time - kept[count - 2].time < task->sampler.interval / 2)
        g_array_set_size(self->samples, count - 1);

    g_array_append_vals(self->samples, task->samples->data, task->samples->len);
    if (self->samples->len > KEPT_SAMPLES)
        g_array_remove_range(self->samples, 0, self->samples->len - KEPT_SAMPLES);
}

static void keep_marks(DpPlayer *self, const Sampler *sampler)
{
    for (size_t i = 0; i < sampler->found; i++) {
        PendulumPoint mark = {sampler->crossings[i].angle, sampler->crossings[i].momentum};
        g_array_append_val(self->marks, mark);
    }
    if (self->marks->len > KEPT_MARKS)
        g_array_remove_range(self->marks, 0, self->marks->len - KEPT_MARKS);
}

static void restart_rate(DpPlayer *self)
{
    self->rate_origin.clock = g_get_monotonic_time();
    self->rate_origin.time = self->frame.time;
    self->rate_origin.crossings = count_crossings(self);
}

static void measure_rate(DpPlayer *self)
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

static void submit_frame_task(DpPlayer *self);

static void on_frame_task_done(gpointer data, gboolean finished, gpointer user_data)
{
    DpPlayer *self = user_data;
    DpFrameTask *task = data;
    if (!finished)
        return;
    self->job = NULL;

    const Sampler *sampler = &task->sampler;
    Delivery delivery = {sampler->crossings, sampler->found, *motion_now(task->motion),
                         sampler->outcome};
    gboolean has_crossed = delivery.checkpoint.crossings > count_crossings(self);
    motion_free(self->motion);
    self->motion = g_steal_pointer(&task->motion);
    take_delivery(self, &delivery);
    keep_samples(self, task);
    if (dp_player_get_damped(self))
        keep_marks(self, sampler);
    measure_rate(self);
    if (has_crossed && dp_player_get_speed(self) <= MAX_FLASHING_SPEED) {
        self->frame.flashing = TRUE;
        self->flash_end = g_get_monotonic_time() + FLASH_DURATION;
    }
    emit_moved(self);

    if (delivery.outcome == PENDULUM_NO_CROSSING || delivery.outcome == PENDULUM_DIVERGED ||
        delivery.checkpoint.crossings >= self->pause_at)
        dp_player_halt(self, delivery.outcome);
    else if (dp_player_get_damped(self) && motion_is_at_rest(self->motion))
        dp_player_halt(self, PENDULUM_NO_CROSSING);
    else
        submit_frame_task(self);
}

static void submit_frame_task(DpPlayer *self)
{
    double until = isinf(dp_player_get_speed(self)) ? INFINITY : self->due;
    if (self->job || !self->playing || self->preview.previewing || until <= self->frame.time)
        return;

    DpFrameTask *work =
        dp_frame_task_new(self->motion, until, self->frame.pace / self->sample_rate);
    work->sampler.patience = self->patience;
    work->sampler.loop = self->frame.loop;
    if (adds_points(self) || dp_player_get_damped(self))
        dp_frame_task_keep_crossings(work, self->pause_at - count_crossings(self));
    EngineTask task = {
        .slice = dp_frame_task_run,
        .report = on_frame_task_done,
        .data = work,
        .free_data = dp_frame_task_free,
        .priority = ENGINE_URGENT,
        .user_data = self,
    };
    self->job = engine_submit_task(self->engine, &task);
}

void dp_player_set_real_time(DpPlayer *self, gboolean real_time)
{
    self->real_time = real_time;
}

double dp_player_get_pace(DpPlayer *self)
{
    return self->real_time ? 1 : self->frame.pace;
}

void dp_player_tick(DpPlayer *self, gint64 frame_time)
{
    if (g_get_monotonic_time() >= self->flash_end)
        self->frame.flashing = FALSE;

    double seconds = self->last_tick ? (double)(frame_time - self->last_tick) / G_USEC_PER_SEC : 0;
    double rate =
        (self->preview.previewing ? 0 : dp_player_get_pace(self)) * dp_player_get_speed(self);
    self->last_tick = frame_time;
    if (isfinite(rate))
        self->due = fmin(fmax(self->due, self->frame.time) + rate * seconds,
                         self->frame.time + MAX_LAG * rate);
    submit_frame_task(self);
}

static void set_playing(DpPlayer *self, gboolean playing)
{
    self->playing = playing;
    self->due = 0;
    self->last_tick = 0;
    g_object_notify_by_pspec(G_OBJECT(self), properties[PROP_PLAYING]);
    emit_moved(self);
}

void dp_player_play(DpPlayer *self)
{
    if (self->playing || !self->motion)
        return;

    const PendulumCheckpoint *now = motion_now(self->motion);
    self->patience = INFINITY;
    self->pause_at = G_MAXUINT64;
    if (self->trajectory) {
        self->patience = motion_patience(self->motion) + (now->time - now->last_crossing_time);
        self->frame.loop = loop_of(self->trajectory);
    }
    if (adds_points(self))
        self->pause_at = MAX((now->crossings / DP_POINTS_PER_RUN + 1) * DP_POINTS_PER_RUN,
                             dp_trajectory_get_length(self->trajectory));
    g_clear_pointer(&self->seek, engine_job_cancel);
    restart_rate(self);
    set_playing(self, TRUE);
    submit_frame_task(self);
}

void dp_player_stop(DpPlayer *self)
{
    g_clear_pointer(&self->seek, engine_job_cancel);
    if (!self->playing)
        return;
    g_clear_pointer(&self->job, engine_job_cancel);
    self->frame.flashing = FALSE;
    self->frame.rate = self->frame.crossing_rate = 0;
    set_playing(self, FALSE);
}

void dp_player_halt(DpPlayer *self, PendulumOutcome reason)
{
    dp_player_stop(self);
    g_signal_emit(self, halted_signal, 0, reason);
}

void dp_player_rewind(DpPlayer *self)
{
    if (!self->motion)
        return;
    dp_player_stop(self);
    motion_rewind(self->motion);
    g_array_set_size(self->samples, 0);
    g_array_set_size(self->marks, 0);
    update_frame(&self->frame, self->motion);
    emit_moved(self);
}

static void on_seeking(const Delivery *delivery, gpointer user_data)
{
    DpPlayer *self = user_data;
    if (delivery->outcome != PENDULUM_RUNNING)
        self->seek = NULL;
    motion_restore(self->motion, &delivery->checkpoint);
    take_delivery(self, delivery);
    emit_moved(self);
}

void dp_player_seek(DpPlayer *self, double time)
{
    if (!self->trajectory || !(time > 0 && time < MAX_SOUGHT_TIME))
        return;
    dp_player_rewind(self);
    const PendulumCheckpoint *end = motion_now(dp_trajectory_get_motion(self->trajectory));
    uint64_t last_crossing = dp_trajectory_get_length(self->trajectory) + 1;
    if (self->frame.loop.crossings > 0) {
        orbit_loop_skip_to(&self->frame.loop, self->motion, time);
        last_crossing += count_crossings(self);
    } else if (end->time <= time) {
        motion_restore(self->motion, end);
    }

    EngineRun run = engine_run_default(self->motion, last_crossing);
    run.until = self->sought = time;
    run.handler = on_seeking;
    run.user_data = self;
    self->seek = engine_submit_run(self->engine, &run);
}

void dp_player_toggle(DpPlayer *self)
{
    dp_player_preview(self, NULL);
    if (self->playing)
        dp_player_stop(self);
    else
        g_signal_emit(self, start_signal, 0);
}

void dp_player_request_pose(DpPlayer *self, const DpPoseRequest *request)
{
    g_signal_emit(self, pose_signal, 0, request);
}

double dp_player_get_speed(DpPlayer *self)
{
    return SPEEDS[self->speed];
}

gboolean dp_player_can_shift_speed(DpPlayer *self, int notches)
{
    return self->speed + notches >= 0 && self->speed + notches < (int)G_N_ELEMENTS(SPEEDS);
}

void dp_player_shift_speed(DpPlayer *self, int notches)
{
    if (!dp_player_can_shift_speed(self, notches))
        return;
    self->speed += notches;
    self->due = 0;
    g_object_notify_by_pspec(G_OBJECT(self), properties[PROP_SPEED]);
}

static void get_property(GObject *object, guint id, GValue *value, GParamSpec *spec)
{
    if (id == PROP_PLAYING)
        g_value_set_boolean(value, dp_player_get_playing(DP_PLAYER(object)));
    else
        g_value_set_double(value, dp_player_get_speed(DP_PLAYER(object)));
}

static void finalize(GObject *object)
{
    DpPlayer *self = DP_PLAYER(object);
    g_clear_pointer(&self->job, engine_job_cancel);
    g_clear_pointer(&self->seek, engine_job_cancel);
    g_clear_object(&self->trajectory);
    motion_free(self->motion);
    motion_free(self->previewed);
    g_array_unref(self->samples);
    g_array_unref(self->marks);
    G_OBJECT_CLASS(dp_player_parent_class)->finalize(object);
}

static void dp_player_class_init(DpPlayerClass *klass)
{
    G_OBJECT_CLASS(klass)->get_property = get_property;
    G_OBJECT_CLASS(klass)->finalize = finalize;
    properties[PROP_PLAYING] = g_param_spec_boolean("playing", NULL, NULL, FALSE, DP_PARAM_READ);
    properties[PROP_SPEED] =
        g_param_spec_double("speed", NULL, NULL, 0, INFINITY, 1, DP_PARAM_READ);
    g_object_class_install_properties(G_OBJECT_CLASS(klass), PROP_COUNT, properties);
    moved_signal = dp_signal_new(klass, "moved");
    start_signal = dp_signal_new(klass, "start-requested");
    pose_signal = g_signal_new("pose-requested", DP_TYPE_PLAYER, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                               NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);
    halted_signal = g_signal_new("halted", DP_TYPE_PLAYER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 1, G_TYPE_INT);
}

static void dp_player_init(DpPlayer *self)
{
    Model model = model_default();
    self->frame = frame_of_pose(&model, &(PendulumState){0});
    self->samples = g_array_new(FALSE, FALSE, sizeof(MotionSample));
    self->marks = g_array_new(FALSE, FALSE, sizeof(PendulumPoint));
    self->speed = NORMAL_SPEED;
}

DpPlayer *dp_player_new(Engine *engine, double sample_rate)
{
    DpPlayer *self = g_object_new(DP_TYPE_PLAYER, NULL);
    self->engine = engine;
    self->sample_rate = sample_rate;
    return self;
}
