/* The worker threads. Each takes jobs from the scheduler, advances them for one slice and gives
 * them back. */
#include "base/linux.h"
#include "engine/scheduler.h"

#include <math.h>

enum {
    SLICE = 2000,         /* µs */
    LOCK_PATIENCE = 500,  /* µs */
    LANE_CAPACITY = 1024, /* crossings */
    /* Steps between two looks at the clock: a fraction of a slice. */
    TAYLOR_STRIDE = 256,
    FIXED_STRIDE = 4096,
};

typedef struct {
    EngineJob *job; /* NULL while the lane is free */
    MotionRun run;
    PendulumCrossing crossings[LANE_CAPACITY];
} Lane;

typedef struct {
    Engine *engine;
    size_t width;
    size_t busy;
    Lane lanes[KERNEL_MAX_LANES];
} Worker;

static uint64_t crossings_left(const EngineJob *job)
{
    uint64_t found = motion_now(job->motion)->crossings;
    return job->run.crossings - MIN(found, job->run.crossings);
}

static void load_lane(Worker *worker, Lane *lane, EngineJob *job)
{
    uint64_t left = crossings_left(job);
    lane->job = job;
    lane->run = (MotionRun){
        .data = job->motion,
        .crossings = lane->crossings,
        .capacity = MIN(left, LANE_CAPACITY),
        .until = job->run.until,
        .patience = job->run.patience,
    };
    worker->busy++;
}

static void unload_lane(Worker *worker, Lane *lane)
{
    EngineJob *job = g_steal_pointer(&lane->job);
    worker->busy--;
    if (!job->cancelled) {
        PendulumOutcome outcome = lane->run.outcome;
        if (outcome == PENDULUM_FOUND_ALL && crossings_left(job) > 0)
            outcome = PENDULUM_RUNNING;
        scheduler_add_crossings(job, lane->crossings, lane->run.found);
        job->results.checkpoint = *motion_now(job->motion);
        job->results.outcome = outcome;
        job->finished = outcome != PENDULUM_RUNNING;
    }
    scheduler_give_back(job);
}

/* Adds runs like those in the lanes, up to this worker's share. */
static void fill_lanes(Worker *worker)
{
    const Lane *like = worker->lanes;
    while (!like->job)
        like++;

    size_t share = scheduler_fair_lanes(like->job);
    for (size_t i = 0; i < worker->width && worker->busy < share; i++) {
        if (worker->lanes[i].job)
            continue;
        EngineJob *job = scheduler_take_alike(like->job);
        if (!job)
            return;
        load_lane(worker, &worker->lanes[i], job);
    }
}

/* Returns whether the slice has time left, in which case a run has ended. */
static gboolean advance_lanes(Worker *worker, gint64 deadline)
{
    MotionRun *runs[KERNEL_MAX_LANES];
    size_t count = 0;
    for (size_t i = 0; i < worker->width; i++) {
        if (worker->lanes[i].job)
            runs[count++] = &worker->lanes[i].run;
    }

    for (gboolean ended = FALSE; !ended;) {
        for (size_t i = 0; i < count; i++) {
            gboolean is_taylor = motion_integrator(runs[i]->data)->method == PENDULUM_TAYLOR;
            runs[i]->steps = is_taylor ? TAYLOR_STRIDE : FIXED_STRIDE;
        }
        motion_advance_lanes(runs, count);
        for (size_t i = 0; i < count; i++) {
            if (runs[i]->outcome == PENDULUM_TOOK_STEPS)
                runs[i]->outcome = PENDULUM_RUNNING;
            ended |= runs[i]->outcome != PENDULUM_RUNNING;
        }
        if (g_get_monotonic_time() >= deadline)
            return FALSE;
    }
    return TRUE;
}

static void serve_runs(Worker *worker, EngineJob *first)
{
    gint64 deadline = g_get_monotonic_time() + SLICE;
    load_lane(worker, &worker->lanes[0], first);
    while (worker->busy > 0) {
        fill_lanes(worker);
        scheduler_unlock(worker->engine);
        gboolean has_time = advance_lanes(worker, deadline);
        pthread_mutex_lock(&worker->engine->lock);

        for (size_t i = 0; i < worker->width; i++) {
            Lane *lane = &worker->lanes[i];
            if (lane->job && (!has_time || lane->run.outcome != PENDULUM_RUNNING))
                unload_lane(worker, lane);
        }
    }
}

static void serve_task(EngineJob *job)
{
    scheduler_unlock(job->engine);
    gboolean has_more = job->task.slice(job->task.data);
    pthread_mutex_lock(&job->engine->lock);
    job->finished = !has_more;
    scheduler_give_back(job);
}

static void await_work(Engine *engine)
{
    if (engine->wakes_main) {
        scheduler_unlock(engine);
        pthread_mutex_lock(&engine->lock);
    } else {
        pthread_cond_wait(&engine->work_arrived, &engine->lock);
    }
}

static gpointer worker_main(gpointer data)
{
    Engine *engine = data;
    g_autofree Worker *worker = g_new0(Worker, 1);
    worker->engine = engine;
    worker->width = kernel_lanes();
    linux_lower_thread_priority();

    pthread_mutex_lock(&engine->lock);
    while (!engine->quitting) {
        EngineJob *job = scheduler_take(engine);
        if (!job)
            await_work(engine);
        else if (job->motion)
            serve_runs(worker, job);
        else
            serve_task(job);
    }
    pthread_mutex_unlock(&engine->lock);
    return NULL;
}

/* µs until a delivery. */
static gint64 time_left(GSource *source)
{
    Engine *engine = (Engine *)source;
    gint64 due = engine->delivery_due;
    return MAX(due, engine->retry_time) - g_source_get_time(source);
}

static gboolean prepare(GSource *source, int *timeout)
{
    gint64 left = time_left(source);
    *timeout = left > G_MAXINT ? -1 : (int)((MAX(left, 0) + 999) / 1000);
    return left <= 0;
}

static gboolean check(GSource *source)
{
    return time_left(source) <= 0;
}

/* A worker that has lost its processor while it holds the lock must not hold up the window. */
static gboolean dispatch(GSource *source, GSourceFunc callback, gpointer user_data)
{
    Engine *engine = (Engine *)source;
    gint64 end = g_get_real_time() + LOCK_PATIENCE;
    struct timespec deadline = {end / G_USEC_PER_SEC, end % G_USEC_PER_SEC * 1000};
    if (pthread_mutex_timedlock(&engine->lock, &deadline) != 0) {
        engine->retry_time = g_get_monotonic_time() + LOCK_PATIENCE;
        return G_SOURCE_CONTINUE;
    }
    scheduler_deliver(engine);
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
    static GSourceFuncs functions = {prepare, check, dispatch, finalize};

    Engine *engine = (Engine *)g_source_new(&functions, sizeof *engine);
    pthread_mutex_init(&engine->lock, NULL);
    pthread_cond_init(&engine->work_arrived, NULL);
    engine->delivery_due = G_MAXINT64;
    g_source_set_static_name(&engine->source, "engine");
    engine->context = g_main_context_ref_thread_default();
    g_source_attach(&engine->source, engine->context);

    engine->thread_count = threads > 0 ? threads : linux_usable_processors();
    engine->threads = g_new(GThread *, engine->thread_count);
    for (guint i = 0; i < engine->thread_count; i++)
        engine->threads[i] = g_thread_new("engine", worker_main, engine);
    return engine;
}

void engine_free(Engine *engine)
{
    pthread_mutex_lock(&engine->lock);
    engine->quitting = TRUE;
    while (engine->jobs.head)
        scheduler_cancel(engine->jobs.head->data);
    pthread_cond_broadcast(&engine->work_arrived);
    pthread_mutex_unlock(&engine->lock);

    for (guint i = 0; i < engine->thread_count; i++)
        g_thread_join(engine->threads[i]);
    g_source_destroy(&engine->source);
    g_main_context_unref(engine->context);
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

EngineRun engine_run_default(const Motion *motion, uint64_t crossings)
{
    return (EngineRun){
        .motion = motion,
        .crossings = crossings,
        .until = INFINITY,
        .patience = motion_patience(motion),
        .priority = ENGINE_NORMAL,
    };
}

static EngineJob *submit(Engine *engine, EngineJob *job, EnginePriority priority)
{
    job->priority = priority;
    pthread_mutex_lock(&engine->lock);
    scheduler_submit(engine, job);
    pthread_mutex_unlock(&engine->lock);
    return job;
}

EngineJob *engine_submit_run(Engine *engine, const EngineRun *run)
{
    EngineJob *job = g_new0(EngineJob, 1);
    job->run = *run;
    job->run.motion = job->motion = motion_copy(run->motion);
    if (!job->motion)
        g_error("out of memory");
    return submit(engine, job, run->priority);
}

EngineJob *engine_submit_task(Engine *engine, const EngineTask *task)
{
    EngineJob *job = g_new0(EngineJob, 1);
    job->task = *task;
    return submit(engine, job, task->priority);
}

void engine_job_cancel(EngineJob *job)
{
    Engine *engine = job->engine;
    pthread_mutex_lock(&engine->lock);
    scheduler_cancel(job);
    pthread_mutex_unlock(&engine->lock);
}

/* Where a delivery happens to end must not show in the result. */
double delivery_worst_energy_error(const Delivery *delivery)
{
    gboolean fell_short =
        delivery->outcome != PENDULUM_RUNNING && delivery->outcome != PENDULUM_FOUND_ALL;
    double worst = fell_short ? fabs(delivery->checkpoint.energy_error) : 0;
    for (size_t i = 0; i < delivery->count; i++)
        worst = MAX(worst, fabs(delivery->crossings[i].energy_error));
    return worst;
}
