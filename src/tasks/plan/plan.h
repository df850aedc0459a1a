/* A list of trajectories to compute, and the loop that feeds their crossings to a sink. */
#pragma once

#include "base/series.h"
#include "engine/engine.h"
#include "engine/monitor.h"

typedef struct {
    guint index;       /* in the plan */
    guint number;      /* as the user counts, from 1 */
    guint64 crossings; /* to reach */
    gboolean required; /* or else `crossings` is only a cap, and one is enough */
} PlanItem;

typedef struct {
    GArray *items; /* PlanItem, in the order of the output */
    /* A new trajectory, standing where its run begins. They are made as lanes fall free. */
    Motion *(*create_motion)(gconstpointer source, const PlanItem *item);
    gconstpointer source;
} Plan;

static inline const PlanItem *plan_item(const Plan *plan, guint index)
{
    return &g_array_index(plan->items, PlanItem, index);
}

/* Gives the item its index. */
void plan_add(Plan *plan, PlanItem item);
void plan_clear(Plan *plan);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Plan, plan_clear)

/* Where the crossings go. */
typedef struct Sink Sink;
struct Sink {
    /* The deliveries of one item come in order, mixed with those of others. The last has an outcome
     * other than PENDULUM_RUNNING. */
    gboolean (*add)(Sink *sink, const PlanItem *item, const Motion *start, const Delivery *delivery,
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

/* How one trajectory ended. */
typedef struct {
    const PlanItem *item;
    const Motion *start;
    const Delivery *last;
    gboolean fell_short;
    double worst_energy_error;
} PlanResult;

typedef struct {
    double max_time; /* infinite to rely on each trajectory's patience */
    guint threads;   /* 0 for one on each processor */
    void (*ended)(const PlanResult *result, gpointer user_data); /* may be NULL */
    gpointer user_data;
} PlanSettings;

/* Blocks, and commits the sink even if some trajectories fall short. A sink that can save does so
 * first, as it goes, and when the monitor stops the run. */
gboolean plan_run(const Plan *plan, const PlanSettings *settings, Sink *sink,
                  const Monitor *monitor, GError **error);
