/* Where the crossings of a job go. */
#pragma once

#include "cli/output-options.h"
#include "cli/plan.h"
#include "cli/starts.h"
#include "engine/engine.h"

typedef struct Sink Sink;
struct Sink {
    /* The batches of one item come in order, mixed with those of others. The last has an outcome
     * other than PENDULUM_RUNNING. */
    gboolean (*add)(Sink *sink, const PlanItem *item, const Motion *start, const EngineBatch *batch,
                    GError **error);
    /* Makes the output final, once every trajectory has ended. */
    gboolean (*commit)(Sink *sink, GError **error);
    void (*free)(Sink *sink);
    /* Keeps what has come so far. NULL for an output that appears whole or not at all. */
    gboolean (*save)(Sink *sink, GError **error);
};

static inline void sink_free(Sink *sink)
{
    sink->free(sink);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sink, sink_free)

/* A NULL path is standard output. */
Sink *table_sink_new(const char *path, PendulumSection section, GError **error);
/* The plan's items are numbered as the starts are. */
Sink *picture_sink_new(const char *path, const Starts *starts, const Plan *plan,
                       const PictureStyle *style, GError **error);
