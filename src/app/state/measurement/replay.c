#include "app/state/measurement/replay.h"
#include "app/state/signals.h"

static const double LONGEST_WAIT = 2; /* s: a longer gap is skipped */

struct _DpReplay {
    GObject parent_instance;
    Measurement *measurement;
    DpFitResult *result;
    double time, chosen;
    gboolean playing;

    Batch *batch; /* of one prediction, which may be as long as the measurement */
    Prediction *prediction;
    Motion *motion; /* from the prediction's start, and on past its end */
};

G_DEFINE_FINAL_TYPE(DpReplay, dp_replay, G_TYPE_OBJECT)

static guint moved_signal, changed_signal, predicted_signal;

static double time_of(DpReplay *self, guint sample)
{
    return self->measurement->samples[sample].time;
}

static double end_time(DpReplay *self)
{
    return time_of(self, self->measurement->count - 1);
}

static void move_to(DpReplay *self, double time)
{
    self->time = time;
    if (self->motion && time > time_of(self, self->prediction->first)) {
        MotionRun run = motion_run_default(self->motion);
        run.until = time - time_of(self, self->prediction->first);
        run.patience = INFINITY;
        motion_advance(&run, 1);
    }
    g_signal_emit(self, moved_signal, 0);
}

/* Predictions */

typedef struct {
    DpFitResult *result;
    double time;
    Prediction *prediction;
} Part;

static gpointer begin(gpointer owner, guint index, GError **error)
{
    DpReplay *self = owner;
    return g_memdup2(&(Part){dp_fit_result_ref(self->result), self->chosen}, sizeof(Part));
}

static gboolean predict(gpointer data)
{
    Part *part = data;
    part->prediction = prediction_new(part->result->fit, part->time);
    return FALSE;
}

static void free_part(gpointer data)
{
    Part *part = data;
    dp_fit_result_unref(part->result);
    g_clear_pointer(&part->prediction, prediction_free);
    g_free(part);
}

static gboolean collect(gpointer owner, guint index, gpointer data, GError **error)
{
    DpReplay *self = owner;
    const Fit *fit = self->result->fit;
    self->prediction = g_steal_pointer(&((Part *)data)->prediction);
    /* After the last stretch that was fitted, the start may lie far back. */
    if (self->chosen - time_of(self, self->prediction->first) <= LONGEST_WAIT)
        self->motion = motion_new(&fit->model, &(PendulumIntegrator){0},
                                  &fit->states[self->prediction->first], NULL);
    g_signal_emit(self, predicted_signal, 0);
    g_signal_emit(self, changed_signal, 0);
    move_to(self, self->time);
    return TRUE;
}

static void drop_prediction(DpReplay *self)
{
    batch_stop(self->batch);
    g_clear_pointer(&self->prediction, prediction_free);
    g_clear_pointer(&self->motion, motion_free);
}

/* Commands */

void dp_replay_choose(DpReplay *self, double time)
{
    if (!self->measurement)
        return;
    drop_prediction(self);
    self->chosen = time_of(self, measurement_find(self->measurement, time));
    if (self->result)
        batch_start(self->batch, 1);
    move_to(self, self->chosen);
    g_signal_emit(self, changed_signal, 0);
}

void dp_replay_set_subject(DpReplay *self, Measurement *measurement, DpFitResult *result)
{
    g_assert(!result || result->fit->measurement == measurement);
    drop_prediction(self);
    g_autoptr(Measurement) before = self->measurement;
    self->measurement = measurement ? measurement_ref(measurement) : NULL;
    g_clear_pointer(&self->result, dp_fit_result_unref);
    self->result = result ? dp_fit_result_ref(result) : NULL;
    self->playing = FALSE;
    if (measurement)
        dp_replay_choose(self, before ? self->time : -INFINITY);
    else
        g_signal_emit(self, changed_signal, 0);
}

void dp_replay_rewind(DpReplay *self)
{
    dp_replay_choose(self, self->time > self->chosen ? self->chosen : -INFINITY);
}

void dp_replay_set_playing(DpReplay *self, gboolean playing)
{
    if (!self->measurement || playing == self->playing)
        return;
    if (playing && self->time >= end_time(self))
        dp_replay_rewind(self);
    self->playing = playing;
    g_signal_emit(self, changed_signal, 0);
}

void dp_replay_advance(DpReplay *self, double seconds)
{
    if (!self->playing)
        return;
    const Measurement *measurement = self->measurement;
    double time = fmin(self->time + seconds, end_time(self));
    for (guint i = measurement_find(measurement, self->time) + 1;
         i < measurement->count && time_of(self, i - 1) < time; i++) {
        if (measurement->samples[i].begins_trial ||
            time_of(self, i) - time_of(self, i - 1) > LONGEST_WAIT) {
            dp_replay_choose(self, time_of(self, i));
            return;
        }
    }
    move_to(self, time);
    if (time >= end_time(self))
        dp_replay_set_playing(self, FALSE);
}

/* What it shows */

Measurement *dp_replay_get_measurement(DpReplay *self)
{
    return self->measurement;
}

gboolean dp_replay_get_playing(DpReplay *self)
{
    return self->playing;
}

double dp_replay_get_time(DpReplay *self)
{
    return self->time;
}

double dp_replay_get_chosen(DpReplay *self)
{
    return self->chosen;
}

const Prediction *dp_replay_get_prediction(DpReplay *self)
{
    return self->prediction;
}

PendulumState dp_replay_get_measured(DpReplay *self)
{
    const Measurement *measurement = self->measurement;
    guint index = measurement_find(measurement, self->time);
    const MeasuredSample *sample = &measurement->samples[index];
    double angle[] = {sample->angle[0], sample->angle[1]};
    if (index + 1 < measurement->count && !measurement_has_gap(measurement, index + 1)) {
        double share = (self->time - sample->time) / (sample[1].time - sample->time);
        for (int arm = 0; arm < 2; arm++)
            angle[arm] += share * pendulum_wrap_angle(sample[1].angle[arm] - angle[arm]);
    }
    return (PendulumState){angle[0], angle[1]};
}

gboolean dp_replay_get_modelled(DpReplay *self, PendulumState *state)
{
    if (batch_is_busy(self->batch)) /* it is about to start from there */
        *state = dp_replay_get_measured(self);
    else if (self->motion && self->time >= time_of(self, self->prediction->first))
        *state = motion_now(self->motion)->state;
    else
        return FALSE;
    return TRUE;
}

static void finalize(GObject *object)
{
    DpReplay *self = DP_REPLAY(object);
    g_assert(!self->measurement);
    g_object_unref(self->batch);
    G_OBJECT_CLASS(dp_replay_parent_class)->finalize(object);
}

static void dp_replay_class_init(DpReplayClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
    moved_signal = dp_signal_new(klass, "moved");
    changed_signal = dp_signal_new(klass, "changed");
    predicted_signal = dp_signal_new(klass, "predicted");
}

static void dp_replay_init(DpReplay *self)
{
}

DpReplay *dp_replay_new(Engine *engine)
{
    static const BatchKind kind = {begin, predict, .free = free_part, .collect = collect};
    DpReplay *self = g_object_new(DP_TYPE_REPLAY, NULL);
    self->batch = batch_new(engine, &kind, self, ENGINE_URGENT);
    return self;
}
