#include "tasks/merge/shard-check.h"

#include "base/failure.h"
#include "tasks/plan/shard.h"

/* One that never crosses, or ran out of time, has gone as far as it will. */
static gboolean is_unfinished(const AtlasTrajectory *trajectory)
{
    const AtlasProgress *progress = &trajectory->progress;
    return progress->checkpoint.crossings < trajectory->wanted &&
           (progress->outcome == PENDULUM_RUNNING || progress->outcome == PENDULUM_FOUND_ALL);
}

/* Returns whether there are any. */
static gboolean report_shards(const Monitor *monitor, const ShardState *states, guint count,
                              ShardState state)
{
    g_autofree char *text = shard_describe(states, count, state);
    if (text)
        monitor_message(monitor, "%s", text);
    return text != NULL;
}

/* `split` holds the recorded shards of one job that was cut into one number of parts. */
static gboolean report_gaps(const Monitor *monitor, const AtlasShard *split, guint recorded,
                            const GArray *trajectories)
{
    g_autofree ShardState *states = g_new0(ShardState, split->count + 1);
    for (guint i = 0; i < recorded; i++)
        states[split[i].index] = SHARD_FINISHED;
    for (guint i = 0; i < trajectories->len; i++) {
        const AtlasTrajectory *trajectory = &g_array_index(trajectories, AtlasTrajectory, i);
        if (trajectory->job == split->job && is_unfinished(trajectory))
            states[shard_of_start((guint)trajectory->job_number, split->count)] = SHARD_UNFINISHED;
    }
    gboolean any_missing = report_shards(monitor, states, split->count, SHARD_MISSING);
    return report_shards(monitor, states, split->count, SHARD_UNFINISHED) || any_missing;
}

static guint split_length(const GArray *shards, guint first)
{
    const AtlasShard *all = (const AtlasShard *)shards->data;
    guint end = first;
    while (end < shards->len && all[end].job == all[first].job &&
           all[end].count == all[first].count)
        end++;
    return end - first;
}

gboolean shard_check_merged(Atlas *atlas, GHashTable *jobs, const Monitor *monitor, GError **error)
{
    g_autoptr(GArray) shards = atlas_list_shards(atlas, error);
    g_autoptr(GArray) trajectories = shards ? atlas_list_trajectories(atlas, 0, error) : NULL;
    if (!trajectories)
        return FALSE;

    /* A job may have been cut in several ways, and one whole set is enough. */
    g_autoptr(GHashTable) covered = g_hash_table_new(g_int64_hash, g_int64_equal);
    for (guint i = 0; i < shards->len; i += split_length(shards, i)) {
        AtlasShard *split = &g_array_index(shards, AtlasShard, i);
        if (split_length(shards, i) == split->count)
            g_hash_table_add(covered, &split->job);
    }

    gboolean whole = TRUE;
    for (guint i = 0; i < shards->len; i += split_length(shards, i)) {
        const AtlasShard *split = &g_array_index(shards, AtlasShard, i);
        guint recorded = split_length(shards, i);
        if (split->count > 1 && g_hash_table_contains(jobs, &split->job) &&
            (recorded == split->count || !g_hash_table_contains(covered, &split->job)) &&
            report_gaps(monitor, split, recorded, trajectories))
            whole = FALSE;
    }
    return whole || fail(error, FAILURE_FAILED,
                         "%s holds the rest; run those shards again, and then merge again",
                         atlas_path(atlas));
}
