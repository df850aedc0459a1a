/* Joins atlases, such as the shards of a job. Of two copies of a trajectory the longer wins. */
#pragma once

#include "engine/monitor.h"

/* Adds to the atlas `output`, or makes it. `inputs` ends with NULL. If the inputs belong to jobs
 * with missing or unfinished shards, it merges them, names those to the monitor and fails. */
gboolean merge_atlases(const char *output, char **inputs, const Monitor *monitor, GError **error);
