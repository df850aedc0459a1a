/* Finds the parts of sharded jobs that an atlas lacks. */
#pragma once

#include "store/atlas/atlas.h"

/* Names the missing and the unfinished shards of these jobs, a set of gint64, and then fails. */
gboolean shard_report(Atlas *atlas, GHashTable *jobs, GError **error);
