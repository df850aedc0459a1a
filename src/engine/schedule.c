/* Whose turn it is: one queue for each priority, served in rotation. */
#include "engine/engine-private.h"

/* How far down a queue to look for a run that can share a kernel. */
enum {
    SEARCH_DEPTH = 128
};

void schedule_add(EngineJob *job)
{
    job->state = JOB_WAITING;
    g_queue_push_tail_link(&job->engine->waiting[job->priority], &job->queue_link);
    pthread_cond_signal(&job->engine->work_arrived);
}

void schedule_hold(EngineJob *job)
{
    g_queue_unlink(&job->engine->waiting[job->priority], &job->queue_link);
    job->state = JOB_HELD;
}

static EngineJob *take(EngineJob *job)
{
    schedule_hold(job);
    job->state = JOB_WORKING;
    job->references++;
    job->engine->working[job->priority]++;
    return job;
}

EngineJob *schedule_take(Engine *engine)
{
    int served = delivery_is_backed_up(engine) ? ENGINE_URGENT + 1 : PRIORITY_COUNT;
    for (int priority = 0; priority < served; priority++) {
        if (engine->waiting[priority].head)
            return take(engine->waiting[priority].head->data);
    }
    return NULL;
}

static gboolean uses_lanes(const EngineJob *job)
{
    return job->data && motion_integrator(job->data)->method == PENDULUM_TAYLOR;
}

static gboolean can_share_kernel(const Motion *a, const Motion *b)
{
    return motion_model(a)->section == motion_model(b)->section &&
           motion_integrator(a)->tolerance == motion_integrator(b)->tolerance;
}

EngineJob *schedule_take_alike(const EngineJob *like)
{
    GList *link = like->engine->waiting[like->priority].head;
    for (int depth = 0; link && depth < SEARCH_DEPTH; depth++, link = link->next) {
        EngineJob *job = link->data;
        if (uses_lanes(job) && can_share_kernel(job->data, like->data))
            return take(job);
    }
    return NULL;
}

size_t schedule_fair_lanes(const EngineJob *job)
{
    if (!uses_lanes(job))
        return 1;
    const Engine *engine = job->engine;
    size_t jobs = engine->waiting[job->priority].length + engine->working[job->priority];
    return (jobs + engine->thread_count - 1) / engine->thread_count;
}

void schedule_give_back(EngineJob *job)
{
    job->engine->working[job->priority]--;
    job->state = JOB_HELD;
    if (!job->cancelled) {
        if (!job->finished && !job->report_wanted && !delivery_outbox_is_full(job))
            schedule_add(job);
        if (job->data || job->finished || !job->task.quiet)
            delivery_post(job);
    }
    job_unref(job);
}
