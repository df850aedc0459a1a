#include "cli/shard-report.h"
#include "base/failure.h"
#include "cli/shard.h"
#include "cli/terminal.h"

typedef enum {
    MISSING,
    UNFINISHED,
    FINISHED,
} ShardState;

/* One that never crosses, or ran out of time, has gone as far as it will. */
static gboolean is_unfinished(const AtlasTrajectory *trajectory)
{
    const AtlasProgress *progress = &trajectory->progress;
    return progress->checkpoint.crossings < trajectory->wanted &&
           (progress->outcome == PENDULUM_RUNNING || progress->outcome == PENDULUM_FOUND_ALL);
}

/* Says "shards 2, 5-9 of 16 are missing", and returns whether there are any. */
static gboolean name_shards(const ShardState *states, guint count, ShardState state)
{
    g_autoptr(GString) list = g_string_new(NULL);
    guint found = 0;
    for (guint first = 1, end; first <= count; first = end + 1) {
        for (end = first; end <= count && states[end] == state;)
            end++;
        guint length = end - first;
        if (length > 0)
            g_string_append_printf(list, "%s%u", found > 0 ? ", " : "", first);
        if (length > 1)
            g_string_append_printf(list, "%s%u", length > 2 ? "-" : ", ", end - 1);
        found += length;
    }
    if (found > 0)
        terminal_say("%s %s of %u %s %s", found > 1 ? "shards" : "shard", list->str, count,
                     found > 1 ? "are" : "is", state == MISSING ? "missing" : "unfinished");
    return found > 0;
}

/* `split` holds the recorded shards of one job that was cut into one number of parts. */
static gboolean name_gaps(const AtlasShard *split, guint recorded, const GArray *trajectories)
{
    g_autofree ShardState *states = g_new0(ShardState, split->count + 1);
    for (guint i = 0; i < recorded; i++)
        states[split[i].index] = FINISHED;
    for (guint i = 0; i < trajectories->len; i++) {
        const AtlasTrajectory *trajectory = &g_array_index(trajectories, AtlasTrajectory, i);
        if (trajectory->job == split->job && is_unfinished(trajectory))
            states[shard_of_start((guint)trajectory->job_number, split->count)] = UNFINISHED;
    }
    gboolean any_missing = name_shards(states, split->count, MISSING);
    return name_shards(states, split->count, UNFINISHED) || any_missing;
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

gboolean shard_report(Atlas *atlas, GHashTable *jobs, GError **error)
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
            name_gaps(split, recorded, trajectories))
            whole = FALSE;
    }
    return whole || fail(error, FAILURE_FAILED,
                         "%s holds the rest; run those shards again, and then merge again",
                         atlas_path(atlas));
}
