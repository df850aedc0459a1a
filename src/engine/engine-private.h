/* What the engine's parts share: the queues (schedule.c), the workers (worker.c) and the delivery
 * of results to the main loop (mail.c). */
#pragma once

#include "engine/engine.h"

#include <pthread.h>

enum {
    PRIORITY_COUNT = ENGINE_BACKGROUND + 1
};

typedef enum {
    JOB_WAITING, /* in a queue */
    JOB_WORKING, /* a worker has it */
    JOB_HELD,    /* until the main loop has seen to it */
} JobState;

/* What a job has done since its last delivery. */
typedef struct {
    PendulumCrossing *crossings;
    size_t count, room;
    PendulumCheckpoint checkpoint;
    PendulumOutcome outcome;
} Outbox;

struct EngineJob {
    Engine *engine;
    EnginePriority priority;
    Motion *data; /* NULL for a task */
    union {
        EngineRun run;
        EngineTask task;
    };

    /* The engine's lock guards the rest. */
    guint references; /* the submitter's, a worker's and a delivery's */
    JobState state;
    gboolean finished, cancelled, mailed;
    gboolean report_wanted; /* the main loop found the task in mid-slice */
    Outbox outbox;
    GList job_link, queue_link, delivery_link;
};

struct Engine {
    GSource source;
    GThread **threads;
    guint thread_count;

    /* Not a GMutex, which ThreadSanitizer cannot see. It guards the rest. */
    pthread_mutex_t lock;
    pthread_cond_t work_arrived;
    gboolean quitting;
    GQueue jobs;
    GQueue waiting[PRIORITY_COUNT];
    guint working[PRIORITY_COUNT];

    GQueue mail;    /* jobs with something to deliver */
    size_t backlog; /* crossings in all outboxes */
    /* Monotonic times, µs. */
    gint64 delivery_due, last_delivery, quiet_until;
};

gpointer worker_main(gpointer data);

/* Everything below is called with the lock held. */

/* Lets go of the lock for a moment if this frees the job. */
void job_unref(EngineJob *job);

void schedule_add(EngineJob *job);
/* Takes a waiting job out of its queue. */
void schedule_hold(EngineJob *job);
/* Gives a worker the job whose turn it is, if there is one. */
EngineJob *schedule_take(Engine *engine);
/* Gives a worker a run that can share a kernel with `like`, if there is one. */
EngineJob *schedule_take_alike(const EngineJob *like);
/* How many runs one worker should advance side by side with this one, itself included. */
size_t schedule_fair_lanes(const EngineJob *job);
/* Takes a job back from a worker, with the worker's reference, and posts what it has done. */
void schedule_give_back(EngineJob *job);

void delivery_add_crossings(EngineJob *job, const PendulumCrossing *crossings, size_t count);
gboolean delivery_outbox_is_full(const EngineJob *job);
gboolean delivery_is_backed_up(const Engine *engine);
void delivery_post(EngineJob *job);
void delivery_withdraw(EngineJob *job);
/* Calls handlers for a few milliseconds at most, letting go of the lock around each. */
void delivery_dispatch(Engine *engine);

/* Gives up the submitter's reference, once. */
void job_cancel_locked(EngineJob *job);
