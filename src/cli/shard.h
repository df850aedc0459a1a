/* One of several parts of a job. Starts are dealt out in turn, so that each part gets its share of
 * every energy. */
#pragma once

#include <glib.h>

typedef struct {
    guint index, count; /* from 1 */
} Shard;

/* The value of --shard: I/N or auto. NULL stands for the whole job. Also fills in {shard} in
 * `*output`, which may be NULL. */
gboolean shard_read(const char *text, char **output, Shard *shard, GError **error);

/* The index of the shard that has the start with this number, from 1. */
static inline guint shard_of_start(guint number, guint shard_count)
{
    return (number - 1) % shard_count + 1;
}
