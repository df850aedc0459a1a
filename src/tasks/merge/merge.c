/* Merging reads every input's list first, so that the order of the result can be settled before a
 * point is copied. One input is open at a time, since there may be thousands. */
#include "tasks/merge/merge.h"
#include "base/failure.h"
#include "store/output.h"
#include "tasks/import/import.h"
#include "tasks/merge/shard-check.h"
#include "tasks/notes.h"

#include <glib/gstdio.h>

static const gint64 COMMIT_INTERVAL = G_USEC_PER_SEC;
static const guint NAMED_TRAJECTORIES = 10;

typedef struct {
    const char *path;
    GArray *trajectories; /* AtlasTrajectory */
} MergeInput;

/* A trajectory of an input, or one that the output had before. */
typedef struct {
    const AtlasTrajectory *trajectory;
    gboolean is_own;
    guint group; /* the trajectories of a job stay together, where its first one appears */
} MergeEntry;

typedef struct {
    Atlas *output;
    GArray *inputs;   /* MergeInput */
    GHashTable *jobs; /* of the inputs' shards */
    GArray *damaged;  /* AtlasTrajectory, without names */
    const Monitor *monitor;
    gint64 next_commit;
    gboolean has_committed;
} Merge;

static void input_clear(gpointer input)
{
    g_array_unref(((MergeInput *)input)->trajectories);
}

static void merge_clear(Merge *merge)
{
    g_clear_pointer(&merge->output, atlas_close);
    g_array_unref(merge->inputs);
    g_hash_table_unref(merge->jobs);
    g_array_unref(merge->damaged);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Merge, merge_clear)

static gboolean list_input(Merge *merge, const char *path, GError **error)
{
    g_autoptr(Atlas) atlas = atlas_open(path, ATLAS_READ, error);
    MergeInput input = {path, atlas ? atlas_list_trajectories(atlas, 0, error) : NULL};
    if (input.trajectories)
        g_array_append_val(merge->inputs, input);
    return input.trajectories != NULL;
}

static void add_entries(GArray *entries, GHashTable *groups, const GArray *trajectories,
                        gboolean is_own)
{
    for (guint i = 0; i < trajectories->len; i++) {
        AtlasTrajectory *trajectory = &g_array_index(trajectories, AtlasTrajectory, i);
        guint group = GPOINTER_TO_UINT(g_hash_table_lookup(groups, &trajectory->job));
        MergeEntry entry = {trajectory, is_own, group ? group : entries->len + 1};
        if (trajectory->job)
            g_hash_table_insert(groups, &trajectory->job, GUINT_TO_POINTER(entry.group));
        g_array_append_val(entries, entry);
    }
}

static int compare_entries(gconstpointer a, gconstpointer b)
{
    const MergeEntry *first = a, *second = b;
    if (first->group != second->group)
        return first->group < second->group ? -1 : 1;
    return (int)(first->trajectory->job_number - second->trajectory->job_number);
}

/* Of two copies, the first gives the name and the colour. */
static gboolean place(Atlas *output, const MergeEntry *entry, gint64 position, GError **error)
{
    g_auto(AtlasTrajectory) stored = {0};
    if (!atlas_find_trajectory(output, entry->trajectory, &stored, error))
        return FALSE;
    if (!stored.id) {
        AtlasTrajectory copy = *entry->trajectory;
        copy.position = position;
        return atlas_add_trajectory(output, &copy, error);
    }
    if (entry->is_own)
        stored.position = position;
    stored.wanted = MAX(stored.wanted, entry->trajectory->wanted);
    return atlas_update_trajectory(output, &stored, error);
}

static gboolean place_all(Merge *merge, GError **error)
{
    g_autoptr(GArray) own = atlas_list_trajectories(merge->output, 0, error);
    if (!own)
        return FALSE;
    g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(MergeEntry));
    g_autoptr(GHashTable) groups = g_hash_table_new(g_int64_hash, g_int64_equal);
    add_entries(entries, groups, own, TRUE);
    for (guint i = 0; i < merge->inputs->len; i++)
        add_entries(entries, groups, g_array_index(merge->inputs, MergeInput, i).trajectories,
                    FALSE);
    g_array_sort(entries, compare_entries);

    /* The numbers of missing shards stay free. */
    gint64 base = 0, position = 0;
    for (guint i = 0; i < entries->len; i++) {
        const MergeEntry *entry = &g_array_index(entries, MergeEntry, i);
        if (i > 0 && entry[-1].group != entry->group)
            base = position;
        position = base + MAX(entry->trajectory->job_number, 1);
        if (!place(merge->output, entry, position, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean join_views(Merge *merge, Atlas *input, GHashTable *present, GHashTable *notes,
                           GError **error)
{
    g_autoptr(GPtrArray) clashes = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *joined = named_views_join(present, notes, clashes);
    for (guint i = 0; i < clashes->len; i++)
        monitor_message(merge->monitor, "the view \"%s\" of %s is left out: another has that name",
                        (char *)clashes->pdata[i], atlas_path(input));
    return !joined || atlas_set_note(merge->output, 0, NOTE_VIEWS, joined, error);
}

/* A note that the output has already stays, but named views add up. */
static gboolean copy_notes(Merge *merge, Atlas *input, gint64 from, gint64 to, GError **error)
{
    g_autoptr(GHashTable) notes = atlas_read_notes(input, from, error);
    g_autoptr(GHashTable) present = notes ? atlas_read_notes(merge->output, to, error) : NULL;
    if (!present)
        return FALSE;
    gboolean done = TRUE;
    guint lost_trees = 0;
    GHashTableIter iter;
    g_hash_table_iter_init(&iter, notes);
    for (gpointer key, text; done && g_hash_table_iter_next(&iter, &key, &text);) {
        const char *kept = g_hash_table_lookup(present, key);
        if (!kept)
            done = atlas_set_note(merge->output, to, key, text, error);
        else if (to == 0 && g_str_equal(key, NOTE_VIEWS))
            done = join_views(merge, input, present, notes, error);
        else
            lost_trees += note_is_tree(key) && !g_str_equal(kept, text);
    }
    if (lost_trees > 0)
        monitor_message(merge->monitor,
                        "trees of %s that are left out, since others have their letters: %u",
                        atlas_path(input), lost_trees);
    return done;
}

/* There is a checkpoint for the end alone, so no commit may come between the slices. */
static gboolean copy_points(Atlas *input, const AtlasTrajectory *from, Atlas *output,
                            const AtlasTrajectory *to, GError **error)
{
    guint64 end = from->progress.checkpoint.crossings, done = to->progress.checkpoint.crossings;
    /* E0 sets a checkpoint's units, so the two cannot be spliced. */
    if (from->energy != to->energy) {
        if (end <= done)
            return TRUE;
        if (!atlas_restart_trajectory(output, to->id, from->energy, error))
            return FALSE;
        done = 0;
    }

    g_autofree PendulumCrossing *slice = g_new(PendulumCrossing, MIN(end, ATLAS_SLICE));
    AtlasProgress progress = from->progress;
    if (done == end) /* it may have gone on longer in search of the next */
        return atlas_append(output, to->id, NULL, 0, &progress, error);
    for (; done < end; done += ATLAS_SLICE) {
        size_t count = MIN(end - done, ATLAS_SLICE);
        progress.checkpoint.crossings = done + count;
        if (!atlas_read_crossings(input, from->id, done, count, slice, error) ||
            !atlas_append(output, to->id, slice, count, &progress, error))
            return FALSE;
    }
    return TRUE;
}

/* `is_damaged` says that the points from `from` on cannot be read, which is then no failure. */
static gboolean find_damage(Merge *merge, Atlas *atlas, const AtlasTrajectory *trajectory,
                            guint64 from, gboolean *is_damaged, GError **error)
{
    g_autoptr(GError) cause = NULL;
    *is_damaged = !atlas_check_points(atlas, trajectory, from, &cause);
    if (!*is_damaged)
        return TRUE;
    if (!g_error_matches(cause, ATLAS_ERROR, ATLAS_ERROR_DAMAGED)) {
        g_propagate_error(error, g_steal_pointer(&cause));
        return FALSE;
    }
    if (merge->damaged->len < NAMED_TRAJECTORIES)
        monitor_message(merge->monitor, "%s", cause->message);
    AtlasTrajectory damaged = *trajectory;
    damaged.name = NULL;
    g_array_append_val(merge->damaged, damaged);
    return TRUE;
}

/* Points that cannot be computed again are worth having with gaps. Those that are sound become an
 * import of their own, beside the empty trajectory that another copy may yet fill. */
static gboolean salvage(Atlas *input, const AtlasTrajectory *from, Atlas *output,
                        const AtlasTrajectory *to, GError **error)
{
    if (atlas_trajectory_can_extend(from))
        return TRUE;
    g_autoptr(Series) points = series_new();
    if (!atlas_salvage_points(input, from, points, error))
        return FALSE;
    guint64 count = series_count(points), length = from->progress.checkpoint.crossings;
    if (count <= to->progress.checkpoint.crossings || count >= length)
        return TRUE;

    ImportItem item = {
        atlas_trajectory_for_import(&from->model, from->energy, &from->start, points), points,
        (guint)(length - count)};
    AtlasTrajectory *rest = &item.trajectory;
    rest->has_point = from->has_point;
    rest->point = from->point;
    rest->name = from->name;
    rest->color = from->color;
    rest->hidden = from->hidden;
    rest->wanted = count;
    rest->progress = (AtlasProgress){
        {.crossings = count}, PENDULUM_FOUND_ALL, from->progress.worst_energy_error};
    return import_item_store(&item, output, error);
}

/* A sound copy wins over a damaged one, however long that is. */
static gboolean copy_sound_points(Merge *merge, Atlas *input, const AtlasTrajectory *from,
                                  AtlasTrajectory *to, GError **error)
{
    Atlas *output = merge->output;
    gboolean is_damaged;
    if (!find_damage(merge, output, to, 0, &is_damaged, error))
        return FALSE;
    if (is_damaged) {
        AtlasTrajectory old = *to;
        to->wanted = MAX(to->wanted, to->progress.checkpoint.crossings);
        to->progress.checkpoint.crossings = 0;
        if (!salvage(output, &old, output, to, error) ||
            !atlas_restart_trajectory(output, to->id, to->energy, error) ||
            !atlas_update_trajectory(output, to, error))
            return FALSE;
    }

    if (input == output)
        return TRUE;

    guint64 first = from->energy == to->energy ? to->progress.checkpoint.crossings : 0;
    if (!find_damage(merge, input, from, first, &is_damaged, error))
        return FALSE;
    if (!is_damaged)
        return copy_points(input, from, output, to, error);
    to->wanted = MAX(to->wanted, from->progress.checkpoint.crossings);
    return salvage(input, from, output, to, error) && atlas_update_trajectory(output, to, error);
}

static gboolean check_damaged(const Merge *merge, GError **error)
{
    g_autoptr(GHashTable) short_ones =
        g_hash_table_new(atlas_trajectory_hash, atlas_trajectory_equal);
    guint imported = 0;
    for (guint i = 0; i < merge->damaged->len; i++) {
        AtlasTrajectory *damaged = &g_array_index(merge->damaged, AtlasTrajectory, i);
        g_auto(AtlasTrajectory) stored = {0};
        if (!atlas_find_trajectory(merge->output, damaged, &stored, error))
            return FALSE;
        if (stored.progress.checkpoint.crossings < damaged->progress.checkpoint.crossings &&
            g_hash_table_add(short_ones, damaged))
            imported += !atlas_trajectory_can_extend(damaged);
    }
    guint count = g_hash_table_size(short_ones);
    if (imported > 0)
        monitor_message(merge->monitor,
                        "imported trajectories that cannot be computed again: %u; their sound "
                        "points are kept, and importing their files again restores them",
                        imported);
    return count == 0 || fail(error, FAILURE_FAILED,
                              "damaged trajectories: %u; %s holds all that is sound, and pendulum "
                              "extend computes the rest from their starts",
                              count, atlas_path(merge->output));
}

static gboolean commit_if_due(Merge *merge, GError **error)
{
    if (g_get_monotonic_time() < merge->next_commit)
        return TRUE;
    gboolean done = atlas_commit(merge->output, error);
    merge->has_committed |= done;
    merge->next_commit = g_get_monotonic_time() + COMMIT_INTERVAL;
    return done;
}

static gboolean check_interruption(const Merge *merge, double fraction, GError **error)
{
    if (!merge->has_committed)
        return monitor_progress(merge->monitor, fraction, error);
    if (monitor_progress(merge->monitor, fraction, NULL))
        return TRUE;
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED,
                "interrupted; %s holds a part of the inputs, and the same command finishes it",
                atlas_path(merge->output));
    return FALSE;
}

static gboolean copy_shards(Merge *merge, Atlas *input, GError **error)
{
    g_autoptr(GArray) shards = atlas_list_shards(input, error);
    gboolean done = shards != NULL;
    for (guint i = 0; done && i < shards->len; i++) {
        const AtlasShard *shard = &g_array_index(shards, AtlasShard, i);
        g_hash_table_add(merge->jobs, g_memdup2(&shard->job, sizeof shard->job));
        done = atlas_add_shard(merge->output, shard, error);
    }
    return done;
}

/* The input has been closed since it was listed, so its ids may mean something else. */
static gboolean find_again(Atlas *input, const AtlasTrajectory *listed, AtlasTrajectory *found,
                           GError **error)
{
    return atlas_find_trajectory(input, listed, found, error) &&
           (found->id || fail(error, FAILURE_FAILED,
                              "%s was changed by another program; merge again", atlas_path(input)));
}

static gboolean copy_input(Merge *merge, guint index, GError **error)
{
    const MergeInput *input = &g_array_index(merge->inputs, MergeInput, index);
    /* A second connection to the output would wait for the first. */
    gboolean is_output = output_is_same_file(atlas_path(merge->output), input->path);
    g_autoptr(Atlas) own = is_output ? NULL : atlas_open(input->path, ATLAS_READ, error);
    Atlas *atlas = is_output ? merge->output : own;
    gboolean done =
        atlas && copy_shards(merge, atlas, error) && copy_notes(merge, atlas, 0, 0, error);
    for (guint i = 0; done && i < input->trajectories->len; i++) {
        const AtlasTrajectory *listed = &g_array_index(input->trajectories, AtlasTrajectory, i);
        g_auto(AtlasTrajectory) from = {0};
        g_auto(AtlasTrajectory) to = {0};
        double fraction = (index + (double)i / input->trajectories->len) / merge->inputs->len;
        done = find_again(atlas, listed, &from, error) &&
               atlas_find_trajectory(merge->output, &from, &to, error) &&
               copy_sound_points(merge, atlas, &from, &to, error) &&
               copy_notes(merge, atlas, from.id, to.id, error) && commit_if_due(merge, error) &&
               check_interruption(merge, fraction, error);
    }
    return done;
}

static gboolean lacks_points(Atlas *atlas)
{
    g_autoptr(GArray) maps =
        atlas_check_unchanged(atlas, NULL) ? atlas_list_maps(atlas, NULL) : NULL;
    guint64 points = 0;
    for (guint i = 0; maps && i < maps->len; i++)
        points += g_array_index(maps, AtlasMap, i).points;
    return maps && points == 0;
}

gboolean merge_atlases(const char *output, char **inputs, const Monitor *monitor, GError **error)
{
    g_auto(Merge) merge = {
        .inputs = g_array_new(FALSE, FALSE, sizeof(MergeInput)),
        .jobs = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL),
        .damaged = g_array_new(FALSE, FALSE, sizeof(AtlasTrajectory)),
        .monitor = monitor,
        .next_commit = g_get_monotonic_time() + COMMIT_INTERVAL,
    };
    g_array_set_clear_func(merge.inputs, input_clear);
    for (char **path = inputs; *path; path++) {
        if (!list_input(&merge, *path, error))
            return FALSE;
    }

    gboolean is_new = !g_file_test(output, G_FILE_TEST_EXISTS);
    merge.output = atlas_open(output, ATLAS_CREATE, error);
    gboolean done = merge.output && place_all(&merge, error);
    for (guint i = 0; done && i < merge.inputs->len; i++)
        done = copy_input(&merge, i, error);
    if (done && atlas_commit(merge.output, error)) {
        gboolean sound = check_damaged(&merge, error);
        return shard_check_merged(merge.output, merge.jobs, monitor, sound ? error : NULL) && sound;
    }

    if (merge.output && is_new) {
        atlas_roll_back(merge.output);
        if (lacks_points(merge.output))
            g_unlink(output);
    }
    return FALSE;
}
