/* Jobs that are cut into parts, for several processes or machines. */
#pragma once

#include <glib.h>

/* One of several parts of a job. Starts are dealt out in turn, so that each part gets its share of
 * every energy. */
typedef struct {
    guint index, count; /* from 1 */
} Shard;

/* The index of the shard that has the start with this number, from 1. */
static inline guint shard_of_start(guint number, guint shard_count)
{
    return (number - 1) % shard_count + 1;
}

typedef enum {
    SHARD_MISSING,
    SHARD_UNFINISHED,
    SHARD_FINISHED,
} ShardState;

/* "shards 2, 5-9 of 16 are missing", or NULL if none is in that state. `states` goes by index, so
 * its first element is not used. */
char *shard_describe(const ShardState *states, guint count, ShardState state);
