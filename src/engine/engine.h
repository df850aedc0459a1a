/* Worker threads that advance trajectories and deliver results to the main loop.
 *
 * Call everything from the thread that made the engine. Handlers run there too, from its
 * thread-default main context at G_PRIORITY_DEFAULT, and may submit and cancel jobs. */
#pragma once

#include "core/methods/motion.h"

#include <glib.h>

typedef struct Engine Engine;
typedef struct EngineJob EngineJob;

/* Workers serve the most urgent jobs first, and those of one priority in turn. */
typedef enum {
    ENGINE_URGENT, /* the user is watching it */
    ENGINE_NORMAL,
    ENGINE_BACKGROUND,
} EnginePriority;

/* What a trajectory found since its last delivery. Valid during the handler only. */
typedef struct {
    const PendulumCrossing *crossings;
    size_t count;
    PendulumCheckpoint checkpoint; /* after these crossings and before the next */
    PendulumOutcome outcome;       /* anything but PENDULUM_RUNNING ends and frees the job */
} Delivery;

/* At its crossings, and at its end if the motion fell short there. */
double delivery_worst_energy_error(const Delivery *delivery);

typedef struct {
    const Motion *motion; /* copied; it carries on from where it stands */
    uint64_t crossings;   /* ends when it has this many since its start */
    double until;         /* or at this time since its start */
    double patience;      /* or after this long without a crossing */
    EnginePriority priority;
    void (*handler)(const Delivery *delivery, gpointer user_data);
    gpointer user_data;
} EngineRun;

/* Any other computation, done in slices of a few milliseconds. Slices and reports of one task never
 * overlap, so `data` needs no lock. */
typedef struct {
    /* On a worker. Returns whether there is more to do. */
    gboolean (*slice)(gpointer data);
    /* On the main loop: now and then between slices, and once when `finished`, which ends and frees
     * the job. */
    void (*report)(gpointer data, gboolean finished, gpointer user_data);
    gpointer data;
    GDestroyNotify free_data; /* when the job ends or is cancelled; on any thread */
    EnginePriority priority;
    gpointer user_data;
    gboolean quiet; /* reports only when finished, and so never waits for the main loop */
} EngineTask;

/* 0 threads means one for each processor. */
Engine *engine_new(guint threads);
/* Cancels what is left, and waits for no more than the slices under way. */
void engine_free(Engine *engine);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Engine, engine_free)

guint engine_thread_count(const Engine *engine);
/* Those that have neither ended nor been cancelled. */
guint engine_job_count(const Engine *engine);

/* No time limit, the trajectory's own patience and normal priority. */
EngineRun engine_run_default(const Motion *motion, uint64_t crossings);
EngineJob *engine_submit_run(Engine *engine, const EngineRun *run);
EngineJob *engine_submit_task(Engine *engine, const EngineTask *task);

/* Frees the job without waiting. Its handler or report is never called again. */
void engine_job_cancel(EngineJob *job);
