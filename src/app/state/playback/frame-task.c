#include "app/state/playback/frame-task.h"
#include "app/state/playback/orbit-loop.h"

#include <math.h>

enum {
    MAX_CROSSINGS = 4096,
    MAX_SAMPLES = 256,
    /* Each about half a millisecond. */
    TAYLOR_STEPS = 512,
    FIXED_STEPS = 8192,
};

static const gint64 BUDGET = 4 * G_TIME_SPAN_MILLISECOND;

DpFrameTask *dp_frame_task_new(const Motion *cursor, double until, double interval,
                               size_t max_crossings, double patience)
{
    DpFrameTask *stride = g_new(DpFrameTask, 1);
    *stride = (DpFrameTask){
        .run = motion_run_default(motion_copy(cursor)),
        .until = until,
        .interval = interval,
        .samples = g_array_new(FALSE, FALSE, sizeof(DpSample)),
    };
    stride->run.capacity = MIN(max_crossings, MAX_CROSSINGS);
    stride->run.crossings = g_new(PendulumCrossing, stride->run.capacity);
    stride->run.patience = patience;
    return stride;
}

void dp_frame_task_loop(DpFrameTask *stride, uint64_t lap)
{
    stride->lap = lap;
    g_clear_pointer(&stride->run.crossings, g_free);
}

void dp_frame_task_free(gpointer stride)
{
    DpFrameTask *self = stride;
    motion_free(self->run.data);
    g_free(self->run.crossings);
    g_array_unref(self->samples);
    g_free(self);
}

static void advance_round(MotionRun *run, uint64_t lap)
{
    run->capacity = lap - motion_now(run->data)->crossings % lap;
    motion_advance(run, 1);
    run->found = 0;
    if (run->outcome == PENDULUM_FOUND_ALL) {
        dp_orbit_loop_close(run->data);
        run->outcome = PENDULUM_TOOK_STEPS;
    }
}

/* Returns whether the stride can go on, as it can when it has only run out of time. */
static gboolean advance(DpFrameTask *stride, double until, gint64 deadline)
{
    MotionRun *run = &stride->run;
    gboolean adaptive = motion_integrator(run->data)->method == PENDULUM_TAYLOR;
    run->until = until;
    do {
        run->steps = adaptive ? TAYLOR_STEPS : FIXED_STEPS;
        if (stride->lap > 0)
            advance_round(run, stride->lap);
        else
            motion_advance(run, 1);
    } while (run->outcome == PENDULUM_TOOK_STEPS && g_get_monotonic_time() < deadline);
    return run->outcome == PENDULUM_REACHED_TIME || run->outcome == PENDULUM_TOOK_STEPS;
}

/* Stopping for a sample costs about a step, which matters unless there are many in between. */
static gboolean sampling_is_costly(const DpFrameTask *stride)
{
    double step = motion_integrator(stride->run.data)->step;
    return step == 0 || stride->interval < 20 * step;
}

gboolean dp_frame_task_take(gpointer stride)
{
    DpFrameTask *self = stride;
    const PendulumCheckpoint *now = motion_now(self->run.data);
    double sampled = MAX_SAMPLES * self->interval;
    gboolean going = TRUE;

    self->leapt = self->until - now->time > sampled && sampling_is_costly(self);
    if (self->leapt)
        going = advance(self, self->until - sampled, g_get_monotonic_time() + BUDGET);

    double until = fmin(self->until, now->time + sampled);
    gint64 deadline = g_get_monotonic_time() + BUDGET;
    do {
        going = going && advance(self, fmin(until, now->time + self->interval), deadline);
        DpSample sample = {now->time, now->state};
        g_array_append_val(self->samples, sample);
    } while (going && now->time < until && g_get_monotonic_time() < deadline);
    return FALSE;
}

EngineBatch dp_frame_task_get_batch(const DpFrameTask *stride)
{
    return (EngineBatch){
        .crossings = stride->run.crossings,
        .count = stride->run.found,
        .checkpoint = *motion_now(stride->run.data),
        .outcome = stride->run.outcome,
    };
}
