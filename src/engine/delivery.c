/* Carries results from the workers to the main loop. The source's ready time is the one pending
 * notification, and a job whose results are not collected stops being served. */
#include "engine/engine-private.h"

#include <string.h>

/* Crossings. Either may be passed by what the slices under way find. */
enum {
    OUTBOX_LIMIT = 4096,
    BACKLOG_LIMIT = 1 << 18
};

/* µs */
enum {
    ORDINARY_INTERVAL = 16000, /* between deliveries that nothing waits for */
    DELIVERY_BUDGET = 3000,
    BREATHER = 500, /* after a spent budget, so that sources of lower priority get to draw */
};

void delivery_add_crossings(EngineJob *job, const PendulumCrossing *crossings, size_t count)
{
    if (count == 0)
        return;
    Outbox *outbox = &job->outbox;
    if (outbox->count + count > outbox->room) {
        outbox->room = 2 * outbox->count + count;
        outbox->crossings = g_renew(PendulumCrossing, outbox->crossings, outbox->room);
    }
    memcpy(outbox->crossings + outbox->count, crossings, count * sizeof *crossings);
    outbox->count += count;
    job->engine->backlog += count;
}

gboolean delivery_outbox_is_full(const EngineJob *job)
{
    return job->outbox.count >= OUTBOX_LIMIT;
}

gboolean delivery_is_backed_up(const Engine *engine)
{
    return engine->backlog >= BACKLOG_LIMIT;
}

static void deliver_by(Engine *engine, gint64 time)
{
    time = MAX(time, engine->quiet_until);
    if (time < engine->delivery_due) {
        engine->delivery_due = time;
        g_source_set_ready_time(&engine->source, time);
    }
}

void delivery_post(EngineJob *job)
{
    Engine *engine = job->engine;
    gboolean urgent = job->priority == ENGINE_URGENT;
    if (!job->mailed)
        (urgent ? g_queue_push_head_link : g_queue_push_tail_link)(&engine->mail,
                                                                   &job->delivery_link);
    job->mailed = TRUE;

    gboolean pressing = urgent || job->state == JOB_HELD || engine->backlog >= BACKLOG_LIMIT / 2;
    deliver_by(engine, pressing ? 0 : engine->last_delivery + ORDINARY_INTERVAL);
}

/* The caller frees the crossings. */
static Outbox collect(EngineJob *job)
{
    Engine *engine = job->engine;
    if (job->mailed)
        g_queue_unlink(&engine->mail, &job->delivery_link);
    job->mailed = FALSE;

    Outbox outbox = job->outbox;
    job->outbox = (Outbox){0};
    if (delivery_is_backed_up(engine))
        pthread_cond_broadcast(&engine->work_arrived);
    engine->backlog -= outbox.count;
    return outbox;
}

void delivery_withdraw(EngineJob *job)
{
    g_free(collect(job).crossings);
}

static void deliver_batch(EngineJob *job)
{
    Outbox outbox = collect(job);
    if (job->state == JOB_HELD && !job->finished)
        schedule_add(job);

    pthread_mutex_unlock(&job->engine->lock);
    EngineBatch batch = {outbox.crossings, outbox.count, outbox.checkpoint, outbox.outcome};
    job->run.handler(&batch, job->run.user_data);
    g_free(outbox.crossings);
    pthread_mutex_lock(&job->engine->lock);
}

static void deliver_report(EngineJob *job)
{
    delivery_withdraw(job);
    job->report_wanted = job->state == JOB_WORKING;
    if (job->report_wanted)
        return;
    if (job->state == JOB_WAITING)
        schedule_hold(job);

    gboolean finished = job->finished;
    pthread_mutex_unlock(&job->engine->lock);
    if (job->task.report)
        job->task.report(job->task.data, finished, job->task.user_data);
    pthread_mutex_lock(&job->engine->lock);
    if (!finished && !job->cancelled)
        schedule_add(job);
}

static void deliver(EngineJob *job)
{
    gboolean is_last = job->finished;
    job->references++;
    (job->data ? deliver_batch : deliver_report)(job);
    if (is_last)
        job_cancel_locked(job);
    job_unref(job);
}

void delivery_dispatch(Engine *engine)
{
    gint64 now = engine->last_delivery = g_get_monotonic_time();
    gint64 deadline = now + DELIVERY_BUDGET;
    while (engine->mail.head && now < deadline) {
        deliver(engine->mail.head->data);
        now = g_get_monotonic_time();
    }
    if (engine->quitting)
        return;

    engine->delivery_due = G_MAXINT64;
    g_source_set_ready_time(&engine->source, -1);
    if (now >= deadline)
        engine->quiet_until = now + BREATHER;
    if (engine->mail.head)
        deliver_by(engine, 0);
}
