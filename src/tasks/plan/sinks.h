/* Sinks that write a plan's crossings to a file. extender.h has the one for an atlas. */
#pragma once

#include "tasks/map-figure.h"
#include "tasks/plan/plan.h"
#include "tasks/plan/starts.h"

/* A NULL path is standard output. */
Sink *table_sink_new(const char *path, PendulumSection section, GError **error);
/* Adds a layer for each item to the panels of its energy, which are empty maps. The figure must
 * outlive the sink. The plan's items are numbered as the starts are. */
Sink *picture_sink_new(const char *path, Figure *figure, const MapPanel *panels,
                       const Starts *starts, const Plan *plan, GError **error);
