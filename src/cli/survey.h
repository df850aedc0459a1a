/* Runs every trajectory of a plan on the engine, a few at a time, and feeds a sink. */
#pragma once

#include "sink.h"

typedef struct {
    double max_time; /* infinite to rely on each trajectory's patience */
    guint threads;   /* 0 for one on each processor */
} SurveyLimits;

/* Commits the sink even if some trajectories fall short, and then fails. */
gboolean survey_run(const Plan *plan, const SurveyLimits *limits, Sink *sink, GError **error);
