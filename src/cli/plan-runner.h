/* Runs every trajectory of a plan on the engine, a few at a time, and feeds a sink. */
#pragma once

#include "cli/sink.h"

typedef struct {
    double max_time; /* infinite to rely on each trajectory's patience */
    guint threads;   /* 0 for one on each processor */
} PlanLimits;

/* Commits the sink even if some trajectories fall short, and then fails. */
gboolean plan_run(const Plan *plan, const PlanLimits *limits, Sink *sink, GError **error);
