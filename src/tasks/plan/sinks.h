/* Sinks that write a plan's crossings to a file. extender.h has the one for an atlas. */
#pragma once

#include "plot/figure.h"
#include "tasks/plan/plan.h"
#include "tasks/plan/starts.h"

/* A NULL path is standard output. */
Sink *table_sink_new(const char *path, PendulumSection section, GError **error);
/* Draws on the figure's panel, an empty map of the first start's energy. It must outlive the sink.
 * The plan's items are numbered as the starts are. */
Sink *picture_sink_new(const char *path, Figure *figure, const Starts *starts, const Plan *plan,
                       GError **error);
