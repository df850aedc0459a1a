/* There is one queue for each priority, served in rotation. The main loop has one time at which a
 * delivery is due, and a job whose results are not taken stops being served. */
#include "engine/scheduler.h"

#include <string.h>

/* How far down a queue to look for a run that can share a kernel. */
enum {
    SEARCH_DEPTH = 128
};

/* Crossings. Either may be passed by what the slices under way find. */
enum {
    JOB_BACKLOG_LIMIT = 4096,
    BACKLOG_LIMIT = 1 << 18
};

/* µs */
enum {
    ORDINARY_INTERVAL = 16000, /* between deliveries that nothing waits for */
    DELIVERY_BUDGET = 3000,
    PAUSE = 500, /* after a spent budget, so that sources of lower priority get to draw */
};

static void enqueue(EngineJob *job)
{
    g_assert(job->state == JOB_HELD && !job->finished && !job->cancelled);
    job->state = JOB_WAITING;
    g_queue_push_tail_link(&job->engine->waiting[job->priority], &job->queue_link);
    pthread_cond_signal(&job->engine->work_arrived);
}

static void dequeue(EngineJob *job)
{
    g_assert(job->state == JOB_WAITING);
    g_queue_unlink(&job->engine->waiting[job->priority], &job->queue_link);
    job->state = JOB_HELD;
}

static gboolean is_backed_up(const Engine *engine)
{
    return engine->backlog >= BACKLOG_LIMIT;
}

/* Woken any sooner, the main thread would push the worker off its processor and then wait for the
 * lock, until the worker's low priority gave it another turn. A source's ready time has the same
 * fault, with the context's lock. */
void scheduler_unlock(Engine *engine)
{
    gboolean wakes_main = engine->wakes_main;
    engine->wakes_main = FALSE;
    pthread_mutex_unlock(&engine->lock);
    if (wakes_main)
        g_main_context_wakeup(engine->context);
}

void scheduler_submit(Engine *engine, EngineJob *job)
{
    job->engine = engine;
    job->state = JOB_HELD;
    job->references = 1;
    job->job_link.data = job->queue_link.data = job->delivery_link.data = job;
    g_queue_push_tail_link(&engine->jobs, &job->job_link);
    enqueue(job);
}

/* Releases the lock for a moment if this frees the job. */
static void job_unref(EngineJob *job)
{
    if (--job->references > 0)
        return;

    g_assert(job->cancelled && job->state == JOB_HELD && !job->delivery_queued);
    Engine *engine = job->engine;
    scheduler_unlock(engine);
    if (job->motion)
        motion_free(job->motion);
    else if (job->task.free_data)
        job->task.free_data(job->task.data);
    g_free(job);
    pthread_mutex_lock(&engine->lock);
}

/* The caller frees the crossings. */
static Results take_results(EngineJob *job)
{
    Engine *engine = job->engine;
    if (job->delivery_queued)
        g_queue_unlink(&engine->deliveries, &job->delivery_link);
    job->delivery_queued = FALSE;

    Results results = job->results;
    job->results = (Results){0};
    if (is_backed_up(engine))
        pthread_cond_broadcast(&engine->work_arrived);
    engine->backlog -= results.count;
    return results;
}

static void discard_results(EngineJob *job)
{
    g_free(take_results(job).crossings);
}

void scheduler_cancel(EngineJob *job)
{
    if (job->cancelled)
        return;
    job->cancelled = TRUE;
    g_queue_unlink(&job->engine->jobs, &job->job_link);
    if (job->state == JOB_WAITING)
        dequeue(job);
    discard_results(job);
    job_unref(job);
}

static EngineJob *take(EngineJob *job)
{
    dequeue(job);
    job->state = JOB_WORKING;
    job->references++;
    job->engine->working[job->priority]++;
    return job;
}

EngineJob *scheduler_take(Engine *engine)
{
    int served = is_backed_up(engine) ? ENGINE_URGENT + 1 : PRIORITY_COUNT;
    for (int priority = 0; priority < served; priority++) {
        if (engine->waiting[priority].head)
            return take(engine->waiting[priority].head->data);
    }
    return NULL;
}

static gboolean uses_lanes(const EngineJob *job)
{
    return job->motion && motion_integrator(job->motion)->method == PENDULUM_TAYLOR;
}

static gboolean are_alike(const Motion *a, const Motion *b)
{
    return motion_model(a)->section == motion_model(b)->section &&
           motion_integrator(a)->tolerance == motion_integrator(b)->tolerance;
}

EngineJob *scheduler_take_alike(const EngineJob *like)
{
    GList *link = like->engine->waiting[like->priority].head;
    for (int depth = 0; link && depth < SEARCH_DEPTH; depth++, link = link->next) {
        EngineJob *job = link->data;
        if (uses_lanes(job) && are_alike(job->motion, like->motion))
            return take(job);
    }
    return NULL;
}

size_t scheduler_fair_lanes(const EngineJob *job)
{
    if (!uses_lanes(job))
        return 1;
    const Engine *engine = job->engine;
    size_t jobs = engine->waiting[job->priority].length + engine->working[job->priority];
    return (jobs + engine->thread_count - 1) / engine->thread_count;
}

void scheduler_add_crossings(EngineJob *job, const PendulumCrossing *crossings, size_t count)
{
    if (count == 0)
        return;
    Results *results = &job->results;
    if (results->count + count > results->capacity) {
        results->capacity = 2 * results->count + count;
        results->crossings = g_renew(PendulumCrossing, results->crossings, results->capacity);
    }
    memcpy(results->crossings + results->count, crossings, count * sizeof *crossings);
    results->count += count;
    job->engine->backlog += count;
}

static void deliver_by(Engine *engine, gint64 time)
{
    time = MAX(time, engine->quiet_until);
    if (time < engine->delivery_due) {
        engine->delivery_due = time;
        engine->wakes_main = TRUE;
    }
}

static void queue_delivery(EngineJob *job)
{
    Engine *engine = job->engine;
    gboolean urgent = job->priority == ENGINE_URGENT;
    if (!job->delivery_queued)
        (urgent ? g_queue_push_head_link : g_queue_push_tail_link)(&engine->deliveries,
                                                                   &job->delivery_link);
    job->delivery_queued = TRUE;

    gboolean is_awaited = urgent || job->state == JOB_HELD || engine->backlog >= BACKLOG_LIMIT / 2;
    deliver_by(engine, is_awaited ? 0 : engine->last_delivery + ORDINARY_INTERVAL);
}

void scheduler_give_back(EngineJob *job)
{
    g_assert(job->state == JOB_WORKING);
    job->engine->working[job->priority]--;
    job->state = JOB_HELD;
    if (!job->cancelled) {
        if (!job->finished && !job->report_wanted && job->results.count < JOB_BACKLOG_LIMIT)
            enqueue(job);
        if (job->motion || job->finished || !job->task.quiet)
            queue_delivery(job);
    }
    job_unref(job);
}

static void deliver_crossings(EngineJob *job)
{
    Results results = take_results(job);
    if (job->state == JOB_HELD && !job->finished)
        enqueue(job);

    pthread_mutex_unlock(&job->engine->lock);
    Delivery delivery = {results.crossings, results.count, results.checkpoint, results.outcome};
    job->run.handler(&delivery, job->run.user_data);
    g_free(results.crossings);
    pthread_mutex_lock(&job->engine->lock);
}

static void deliver_report(EngineJob *job)
{
    discard_results(job);
    job->report_wanted = job->state == JOB_WORKING;
    if (job->report_wanted)
        return;
    if (job->state == JOB_WAITING)
        dequeue(job);

    gboolean finished = job->finished;
    pthread_mutex_unlock(&job->engine->lock);
    if (job->task.report)
        job->task.report(job->task.data, finished, job->task.user_data);
    pthread_mutex_lock(&job->engine->lock);
    if (!finished && !job->cancelled)
        enqueue(job);
}

static void deliver(EngineJob *job)
{
    gboolean is_last = job->finished;
    job->references++;
    (job->motion ? deliver_crossings : deliver_report)(job);
    if (is_last)
        scheduler_cancel(job);
    job_unref(job);
}

void scheduler_deliver(Engine *engine)
{
    gint64 now = engine->last_delivery = g_get_monotonic_time();
    gint64 deadline = now + DELIVERY_BUDGET;
    while (engine->deliveries.head && now < deadline) {
        deliver(engine->deliveries.head->data);
        now = g_get_monotonic_time();
    }
    if (engine->quitting)
        return;

    engine->delivery_due = G_MAXINT64;
    if (now >= deadline)
        engine->quiet_until = now + PAUSE;
    if (engine->deliveries.head)
        deliver_by(engine, 0);
    engine->wakes_main = FALSE;
}
