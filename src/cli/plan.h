/* The trajectories that one command is to compute, in the order of its output. */
#pragma once

#include "base/series.h"

typedef struct {
    guint index;       /* in the plan */
    guint number;      /* as the user counts, from 1 */
    guint64 crossings; /* to reach */
    gboolean required; /* or else `crossings` is only a cap, and one is enough */
} PlanItem;

typedef struct {
    GArray *items; /* PlanItem */
    /* A new trajectory, standing where its run begins. They are made as lanes fall free. */
    Motion *(*create_data)(gconstpointer source, const PlanItem *item);
    gconstpointer source;
} Plan;

static inline const PlanItem *plan_item(const Plan *plan, guint index)
{
    return &g_array_index(plan->items, PlanItem, index);
}

/* Gives the item its index. */
static inline void plan_add(Plan *plan, PlanItem item)
{
    item.index = plan->items->len;
    g_array_append_val(plan->items, item);
}

static inline void plan_clear(Plan *plan)
{
    g_array_unref(plan->items);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Plan, plan_clear)
