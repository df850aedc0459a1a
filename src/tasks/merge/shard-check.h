/* Whether an atlas holds every shard of its jobs, computed to the end. */
#pragma once

#include "engine/monitor.h"
#include "store/atlas/atlas.h"

/* `jobs` is a set of pointers to the ids of those to check. The monitor is told of each gap. */
gboolean shard_check_merged(Atlas *atlas, GHashTable *jobs, const Monitor *monitor, GError **error);
