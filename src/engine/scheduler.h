/* Private to the engine: which job a worker takes next, and when results reach the main loop. */
#pragma once

#include "engine/engine.h"

#include <pthread.h>
#include <stdatomic.h>

enum {
    PRIORITY_COUNT = ENGINE_BACKGROUND + 1
};

typedef enum {
    JOB_WAITING, /* in a queue */
    JOB_WORKING, /* a worker has it */
    JOB_HELD,    /* until the main loop has taken its results */
} JobState;

/* What a job has done since its last delivery. */
typedef struct {
    PendulumCrossing *crossings;
    size_t count, capacity;
    PendulumCheckpoint checkpoint;
    PendulumOutcome outcome;
} Results;

struct EngineJob {
    Engine *engine;
    EnginePriority priority;
    Motion *motion; /* NULL for a task */
    union {
        EngineRun run;
        EngineTask task;
    };

    /* The engine's lock guards the rest. */
    guint references; /* the submitter's, a worker's and a delivery's */
    JobState state;
    gboolean finished, cancelled, delivery_queued;
    gboolean report_wanted; /* the main loop found the task in mid-slice */
    Results results;
    GList job_link, queue_link, delivery_link;
};

struct Engine {
    GSource source;
    GMainContext *context;
    gint64 retry_time; /* of a delivery that could not have the lock */
    GThread **threads;
    guint thread_count;

    /* Not a GMutex, which ThreadSanitizer cannot see. It guards the rest. */
    pthread_mutex_t lock;
    pthread_cond_t work_arrived;
    gboolean quitting;
    GQueue jobs;
    GQueue waiting[PRIORITY_COUNT];
    guint working[PRIORITY_COUNT];

    GQueue deliveries;   /* jobs with something to deliver */
    size_t backlog;      /* crossings not yet delivered */
    gboolean wakes_main; /* once the lock is released */
    /* Monotonic times, µs. The main loop reads the first without the lock. */
    _Atomic gint64 delivery_due;
    gint64 last_delivery, quiet_until;
};

/* Call these with the lock held. They may release it for a moment. */

/* Releases it for good, and then wakes the main loop if a delivery has become due. */
void scheduler_unlock(Engine *engine);

/* The job has the submitter's reference, which scheduler_cancel() drops, once. */
void scheduler_submit(Engine *engine, EngineJob *job);
void scheduler_cancel(EngineJob *job);

/* Gives a worker the job whose turn it is, if there is one. */
EngineJob *scheduler_take(Engine *engine);
/* Gives a worker a run that can share a kernel with `like`, if there is one. */
EngineJob *scheduler_take_alike(const EngineJob *like);
/* How many runs one worker should advance side by side with this one, itself included. */
size_t scheduler_fair_lanes(const EngineJob *job);
void scheduler_add_crossings(EngineJob *job, const PendulumCrossing *crossings, size_t count);
/* Takes a job back from a worker, and queues the delivery of what it has done. */
void scheduler_give_back(EngineJob *job);

/* On the main loop: calls handlers for a few milliseconds at most. */
void scheduler_deliver(Engine *engine);
