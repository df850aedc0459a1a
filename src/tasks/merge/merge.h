/* Joins atlases, such as the shards of a job. Of two copies of a trajectory the longer wins. */
#pragma once

#include "engine/monitor.h"

/* Adds to the atlas `output`, or makes it. `inputs` ends with NULL. If the inputs belong to jobs
 * with missing or unfinished shards, it merges them, names those to the monitor and fails. The
 * same goes for damaged trajectories that no other input makes up for: they are left at their
 * starts, wanting their length. A new output that a failure leaves without points is removed. */
gboolean merge_atlases(const char *output, char **inputs, const Monitor *monitor, GError **error);
