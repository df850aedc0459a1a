/* A long computation in numbered parts, which begin in order and share the engine's workers.
 *
 * The signal "changed" follows every change of progress or of being busy, and "cancelled" follows
 * batch_cancel(). Use a batch from its engine's thread. The engine must outlive its parts. */
#pragma once

#include "engine/engine.h"
#include "engine/monitor.h"

#include <glib-object.h>

#define TYPE_BATCH (batch_get_type())
G_DECLARE_FINAL_TYPE(Batch, batch, ENGINE, BATCH, GObject)

/* Only `work` runs on a worker, and `free` on any thread. `update` and `collect` may stop or
 * restart the batch. An error from any function stops it. */
typedef struct {
    /* The part's own data. NULL, without an error, if it has nothing to do. */
    gpointer (*begin)(gpointer owner, guint part, GError **error);
    /* Works for a few milliseconds, and returns whether there is more to do. */
    gboolean (*work)(gpointer data);
    /* Optional: from 0 to 1. */
    double (*progress)(gpointer data);
    GDestroyNotify free;
    /* Optional: takes a finished part. Its data is freed afterwards. */
    gboolean (*collect)(gpointer owner, guint part, gpointer data, GError **error);
    /* Optional: sees an unfinished part now and then, between two calls of `work`. */
    void (*update)(gpointer owner, guint part, gpointer data);

    /* In place of `work` and `update`, for parts that are trajectories and share vector lanes.
     * The batch fills in the run's handler and priority. */
    EngineRun (*describe_run)(gpointer owner, gpointer data);
    gboolean (*receive)(gpointer owner, gpointer data, const Delivery *delivery, GError **error);

    /* Optional, for an iteration: once every part is collected, how many the next round has. They
     * are numbered from 0 again. None ends the batch. */
    guint (*next_round)(gpointer owner);
} BatchKind;

/* Adapts one of the core's sliced objects, which have PREFIX_work, _progress and _free. Follow it
 * with `BatchKind kind = {begin, BATCH_SLICED(PREFIX), collect}`. */
#define BATCH_DEFINE_SLICED(prefix)                \
    static gboolean work_##prefix(gpointer data)   \
    {                                              \
        return prefix##_work(data);                \
    }                                              \
    static double progress_##prefix(gpointer data) \
    {                                              \
        return prefix##_progress(data);            \
    }                                              \
    static void free_##prefix(gpointer data)       \
    {                                              \
        prefix##_free(data);                       \
    }
#define BATCH_SLICED(prefix) work_##prefix, progress_##prefix, free_##prefix

/* It is idle, has one part under way for each worker, and collects parts as they finish. */
Batch *batch_new(Engine *engine, const BatchKind *kind, gpointer owner, EnginePriority priority);
/* The most parts that have begun and are not yet collected. This bounds the memory. */
void batch_set_width(Batch *batch, guint width);
/* Collects parts in the order of their numbers, and widens the batch to make up for the waits. */
void batch_set_ordered(Batch *batch);

/* Drops whatever was under way. */
void batch_start(Batch *batch, guint parts);
/* Drops the parts under way without waiting for them. So does the last unref. */
void batch_stop(Batch *batch);
/* Stops at the user's request. */
void batch_cancel(Batch *batch);

gboolean batch_is_busy(Batch *batch);
/* From 0 to 1. */
double batch_get_progress(Batch *batch);

/* Runs the thread's main context until the batch ends, fails or is stopped by the monitor. */
gboolean batch_wait(Batch *batch, const Monitor *monitor, GError **error);
/* A whole ordered batch, on an engine of its own. 0 threads means one for each processor. */
gboolean batch_run(const BatchKind *kind, gpointer owner, guint parts, guint threads,
                   const Monitor *monitor, GError **error);
