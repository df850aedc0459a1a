/* Brings trajectories to one time, a little in each slice of an EngineTask. */
#pragma once

#include "engine/engine.h"

/* When a slice that starts now should end. */
gint64 dp_lockstep_deadline(void);

/* Returns whether all have reached `until`, or blown up and stayed short of it. Otherwise the
 * deadline came first, and the same call goes on from there. */
gboolean dp_lockstep_advance(Motion *const *members, size_t count, double until, gint64 deadline);
