/* A worker thread: takes jobs, advances them for one slice and gives them back. */
#include "core/methods/scheduling.h"
#include "engine/engine-private.h"

#include <sys/resource.h>

enum {
    SLICE = 2000,         /* µs */
    LANE_CAPACITY = 1024, /* crossings */
    /* Steps between two looks at the clock: a fraction of a slice. */
    TAYLOR_STRIDE = 256,
    FIXED_STRIDE = 4096,
    NICENESS = 7,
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
    uint64_t found = motion_now(job->data)->crossings;
    return job->run.crossings - MIN(found, job->run.crossings);
}

static void load_lane(Worker *worker, Lane *lane, EngineJob *job)
{
    uint64_t left = crossings_left(job);
    lane->job = job;
    lane->run = (MotionRun){
        .data = job->data,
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
        delivery_add_crossings(job, lane->crossings, lane->run.found);
        job->outbox.checkpoint = *motion_now(job->data);
        job->outbox.outcome = outcome;
        job->finished = outcome != PENDULUM_RUNNING;
    }
    schedule_give_back(job);
}

/* Adds runs like those in the lanes, up to this worker's share. */
static void fill_lanes(Worker *worker)
{
    const Lane *like = worker->lanes;
    while (!like->job)
        like++;

    size_t share = schedule_fair_lanes(like->job);
    for (size_t i = 0; i < worker->width && worker->busy < share; i++) {
        if (worker->lanes[i].job)
            continue;
        EngineJob *job = schedule_take_alike(like->job);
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
        pthread_mutex_unlock(&worker->engine->lock);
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
    pthread_mutex_unlock(&job->engine->lock);
    gboolean has_more = job->task.slice(job->task.data);
    pthread_mutex_lock(&job->engine->lock);
    job->finished = !has_more;
    schedule_give_back(job);
}

/* Only Linux keeps a niceness for each thread. */
static void yield_to_main_thread(void)
{
#ifdef __linux__
    setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + NICENESS);
#endif
}

gpointer worker_main(gpointer data)
{
    Engine *engine = data;
    g_autofree Worker *worker = g_new0(Worker, 1);
    worker->engine = engine;
    worker->width = kernel_lanes();
    yield_to_main_thread();

    pthread_mutex_lock(&engine->lock);
    while (!engine->quitting) {
        EngineJob *job = schedule_take(engine);
        if (!job)
            pthread_cond_wait(&engine->work_arrived, &engine->lock);
        else if (job->data)
            serve_runs(worker, job);
        else
            serve_task(job);
    }
    pthread_mutex_unlock(&engine->lock);
    return NULL;
}
