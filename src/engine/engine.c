/* The lives of the engine and of its jobs. */
#include "engine/engine-private.h"

#include <math.h>

static gboolean dispatch(GSource *source, GSourceFunc callback, gpointer user_data)
{
    Engine *engine = (Engine *)source;
    pthread_mutex_lock(&engine->lock);
    delivery_dispatch(engine);
    pthread_mutex_unlock(&engine->lock);
    return G_SOURCE_CONTINUE;
}

static void finalize(GSource *source)
{
    Engine *engine = (Engine *)source;
    pthread_cond_destroy(&engine->work_arrived);
    pthread_mutex_destroy(&engine->lock);
    g_free(engine->threads);
}

Engine *engine_new(guint threads)
{
    static GSourceFuncs functions = {.dispatch = dispatch, .finalize = finalize};

    Engine *engine = (Engine *)g_source_new(&functions, sizeof *engine);
    pthread_mutex_init(&engine->lock, NULL);
    pthread_cond_init(&engine->work_arrived, NULL);
    engine->delivery_due = G_MAXINT64;
    g_source_set_static_name(&engine->source, "engine");
    g_source_attach(&engine->source, g_main_context_get_thread_default());

    engine->thread_count = threads > 0 ? threads : g_get_num_processors();
    engine->threads = g_new(GThread *, engine->thread_count);
    for (guint i = 0; i < engine->thread_count; i++)
        engine->threads[i] = g_thread_new("simulator", worker_main, engine);
    return engine;
}

void engine_free(Engine *engine)
{
    pthread_mutex_lock(&engine->lock);
    engine->quitting = TRUE;
    while (engine->jobs.head)
        job_cancel_locked(engine->jobs.head->data);
    pthread_cond_broadcast(&engine->work_arrived);
    pthread_mutex_unlock(&engine->lock);

    for (guint i = 0; i < engine->thread_count; i++)
        g_thread_join(engine->threads[i]);
    g_source_destroy(&engine->source);
    g_source_unref(&engine->source);
}

guint engine_thread_count(const Engine *engine)
{
    return engine->thread_count;
}

/* Only the engine's own thread changes this list. */
guint engine_job_count(const Engine *engine)
{
    return engine->jobs.length;
}

EngineRun engine_run_default(const Motion *data, uint64_t crossings)
{
    return (EngineRun){
        .data = data,
        .crossings = crossings,
        .until = INFINITY,
        .patience = motion_patience(data),
        .priority = ENGINE_NORMAL,
    };
}

static EngineJob *submit(Engine *engine, EngineJob *job, EnginePriority priority)
{
    job->engine = engine;
    job->priority = priority;
    job->references = 1;
    job->job_link.data = job->queue_link.data = job->delivery_link.data = job;

    pthread_mutex_lock(&engine->lock);
    g_queue_push_tail_link(&engine->jobs, &job->job_link);
    schedule_add(job);
    pthread_mutex_unlock(&engine->lock);
    return job;
}

EngineJob *engine_submit_run(Engine *engine, const EngineRun *run)
{
    EngineJob *job = g_new0(EngineJob, 1);
    job->run = *run;
    job->run.data = job->data = motion_copy(run->data);
    if (!job->data)
        g_error("out of memory");
    return submit(engine, job, run->priority);
}

EngineJob *engine_submit_task(Engine *engine, const EngineTask *task)
{
    EngineJob *job = g_new0(EngineJob, 1);
    job->task = *task;
    return submit(engine, job, task->priority);
}

void job_unref(EngineJob *job)
{
    if (--job->references > 0)
        return;

    Engine *engine = job->engine;
    pthread_mutex_unlock(&engine->lock);
    if (job->data)
        motion_free(job->data);
    else if (job->task.free_data)
        job->task.free_data(job->task.data);
    g_free(job);
    pthread_mutex_lock(&engine->lock);
}

void job_cancel_locked(EngineJob *job)
{
    if (job->cancelled)
        return;
    job->cancelled = TRUE;
    g_queue_unlink(&job->engine->jobs, &job->job_link);
    if (job->state == JOB_WAITING)
        schedule_hold(job);
    delivery_withdraw(job);
    job_unref(job);
}

void engine_job_cancel(EngineJob *job)
{
    Engine *engine = job->engine;
    pthread_mutex_lock(&engine->lock);
    job_cancel_locked(job);
    pthread_mutex_unlock(&engine->lock);
}
