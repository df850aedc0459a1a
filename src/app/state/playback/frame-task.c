#include "app/state/playback/frame-task.h"

#include <math.h>

enum {
    MAX_CROSSINGS = 4096,
    MAX_SAMPLES = 256,
};

static const double BUDGET = 0.004; /* seconds, for skipping and again for sampling */
/* In intervals. At full speed a task still needs an end, or a pendulum at rest would race away. */
static const double LONGEST_SKIP = 1e6;

DpFrameTask *dp_frame_task_new(const Motion *motion, double until, double interval)
{
    double now = motion_now(motion)->time;
    DpFrameTask *self = g_new0(DpFrameTask, 1);
    self->motion = motion_copy(motion);
    self->sampler = sampler_default(&self->motion, 1, now, interval,
                                    fmin(until, now + LONGEST_SKIP * interval));
    self->samples = g_array_new(FALSE, FALSE, sizeof(MotionSample));
    return self;
}

void dp_frame_task_keep_crossings(DpFrameTask *self, size_t limit)
{
    self->sampler.capacity = MIN(limit, MAX_CROSSINGS);
    self->sampler.crossings = g_new(PendulumCrossing, self->sampler.capacity);
}

void dp_frame_task_free(gpointer task)
{
    DpFrameTask *self = task;
    motion_free(self->motion);
    g_free(self->sampler.crossings);
    g_array_unref(self->samples);
    g_free(self);
}

/* Stopping for a sample costs about a step, which matters unless there are many in between. */
static gboolean sampling_is_costly(const DpFrameTask *self)
{
    double step = motion_integrator(self->motion)->step;
    return step == 0 || self->sampler.interval < 20 * step;
}

static double add_sample(DpFrameTask *self)
{
    MotionSample sample = motion_sample(self->motion);
    g_array_append_val(self->samples, sample);
    return sample.time;
}

gboolean dp_frame_task_run(gpointer task)
{
    DpFrameTask *self = task;
    Sampler *sampler = &self->sampler;
    const PendulumCheckpoint *now = motion_now(self->motion);
    double span = MAX_SAMPLES * sampler->interval;

    self->skipped = sampler->until - now->time > span && sampling_is_costly(self);
    if (self->skipped) {
        sampler->from = sampler->until - span;
        sampler_next(sampler, sampler_deadline(BUDGET));
    }

    sampler->from = now->time;
    sampler->index = 1;
    sampler->until = fmin(sampler->until, now->time + span);
    double deadline = sampler_deadline(BUDGET);
    double latest = -INFINITY;
    while (sampler_is_unfinished(sampler) && sampler_next(sampler, deadline))
        latest = add_sample(self);
    if (latest < now->time)
        add_sample(self);
    return FALSE;
}
