#include "app/state/atlas/change-tracker.h"
#include "app/state/atlas/view-state.h"

static const char VIEW_STATE_KEY[] = "window.scenery";

struct DpChangeTracker {
    DpSelection *selection;
    DpDocument *document;
    GHashTable *snapshots; /* DpSnapshot by DpTrajectory */
    GHashTable *notes;
    gint64 last_position;
};

static GHashTable *copy_notes(DpNotes *notes)
{
    GHashTable *copy = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    GHashTableIter iter;
    g_hash_table_iter_init(&iter, dp_notes_get_all(notes));
    for (gpointer key, text; g_hash_table_iter_next(&iter, &key, &text);)
        g_hash_table_insert(copy, g_strdup(key), g_strdup(text));
    return copy;
}

static void fill_notes(DpNotes *notes, GHashTable *texts)
{
    GHashTableIter iter;
    g_hash_table_iter_init(&iter, texts);
    for (gpointer key, text; g_hash_table_iter_next(&iter, &key, &text);) {
        if (!g_str_equal(key, VIEW_STATE_KEY))
            dp_notes_set(notes, key, text);
    }
}

static gboolean differs_in(gpointer key, gpointer text, gpointer other)
{
    return !g_str_equal(key, VIEW_STATE_KEY) &&
           g_strcmp0(text, g_hash_table_lookup(other, key)) != 0;
}

/* But for the view state. */
static gboolean notes_differ(GHashTable *a, GHashTable *b)
{
    return g_hash_table_find(a, differs_in, b) || g_hash_table_find(b, differs_in, a);
}

static DpSnapshot *snapshot_new(DpMap *map, DpTrajectory *trajectory)
{
    DpSnapshot *snapshot = g_rc_box_new0(DpSnapshot);
    snapshot->record = dp_trajectory_describe(trajectory);
    snapshot->record.name = g_strdup(snapshot->record.name);
    if (!dp_trajectory_is_loading(trajectory))
        snapshot->points = series_ref(dp_trajectory_get_series(trajectory));
    snapshot->notes = copy_notes(dp_trajectory_get_notes(trajectory));
    snapshot->trajectory = g_object_ref(trajectory);
    snapshot->map = g_object_ref(map);
    return snapshot;
}

static void snapshot_clear(gpointer data)
{
    DpSnapshot *snapshot = data;
    atlas_trajectory_clear(&snapshot->record);
    g_clear_pointer(&snapshot->points, series_unref);
    g_hash_table_unref(snapshot->notes);
    g_object_unref(snapshot->trajectory);
    g_object_unref(snapshot->map);
}

static void snapshot_unref(gpointer snapshot)
{
    if (snapshot)
        g_rc_box_release_full(snapshot, snapshot_clear);
}

static gboolean snapshot_is_current(const DpSnapshot *snapshot)
{
    const AtlasTrajectory *then = &snapshot->record;
    AtlasTrajectory now = dp_trajectory_describe(snapshot->trajectory);
    return now.position == then->position && now.color == then->color &&
           now.hidden == then->hidden && now.wanted == then->wanted &&
           now.progress.checkpoint.crossings == then->progress.checkpoint.crossings &&
           now.progress.checkpoint.time == then->progress.checkpoint.time &&
           now.progress.outcome == then->progress.outcome && g_strcmp0(now.name, then->name) == 0 &&
           !notes_differ(snapshot->notes,
                         dp_notes_get_all(dp_trajectory_get_notes(snapshot->trajectory)));
}

static GHashTable *collect_atlas_notes(DpSelection *selection)
{
    GHashTable *notes = copy_notes(dp_document_get_notes(dp_selection_get_document(selection)));
    g_hash_table_insert(notes, g_strdup(VIEW_STATE_KEY), dp_view_state_describe(selection));
    return notes;
}

static void add_record(DpChangeTracker *tracker, const AtlasTrajectory *record, GHashTable *notes)
{
    g_autoptr(DpTrajectory) trajectory = dp_trajectory_new_for_record(record);
    fill_notes(dp_trajectory_get_notes(trajectory), notes);
    g_autoptr(DpMap) map = dp_document_ensure_map_for_record(tracker->document, record);
    dp_map_insert(map, G_MAXUINT, trajectory);
    g_hash_table_insert(tracker->snapshots, trajectory, snapshot_new(map, trajectory));
    tracker->last_position = MAX(tracker->last_position, record->position);
}

DpChangeTracker *dp_change_tracker_new(DpSelection *selection, const DpAtlasContents *contents)
{
    DpChangeTracker *tracker = g_new0(DpChangeTracker, 1);
    tracker->selection = selection;
    tracker->document = dp_selection_get_document(selection);
    tracker->snapshots = g_hash_table_new_full(NULL, NULL, NULL, snapshot_unref);
    dp_document_clear(tracker->document);

    const char *view_state = NULL;
    if (contents) {
        g_assert(contents->notes->len == contents->records->len + 1);
        for (guint i = 0; i < contents->records->len; i++)
            add_record(tracker, &g_array_index(contents->records, AtlasTrajectory, i),
                       g_ptr_array_index(contents->notes, i));
        GHashTable *notes = g_ptr_array_index(contents->notes, contents->records->len);
        fill_notes(dp_document_get_notes(tracker->document), notes);
        view_state = g_hash_table_lookup(notes, VIEW_STATE_KEY);
    }
    dp_view_state_restore(selection, view_state);
    tracker->notes = collect_atlas_notes(selection);
    return tracker;
}

void dp_change_tracker_free(DpChangeTracker *tracker)
{
    g_hash_table_unref(tracker->snapshots);
    g_hash_table_unref(tracker->notes);
    g_free(tracker);
}

static void change_clear(gpointer data)
{
    DpChange *change = data;
    snapshot_unref(change->before);
    snapshot_unref(change->after);
}

static gboolean can_be_loaded(DpTrajectory *trajectory)
{
    return dp_trajectory_is_loading(trajectory) && !dp_trajectory_is_unreadable(trajectory);
}

/* Also gives a new position to each trajectory whose own would put it out of order. */
static void collect_map(DpChangeTracker *tracker, DpChangeSet *changes, DpMap *map,
                        GHashTable *present)
{
    gint64 position = 0;
    for (guint i = 0; i < dp_map_get_size(map); i++) {
        DpTrajectory *trajectory = dp_map_get(map, i);
        AtlasTrajectory record = dp_trajectory_describe(trajectory);
        position = record.position > position ? record.position : ++tracker->last_position;
        dp_trajectory_set_position(trajectory, position);
        g_hash_table_add(present, trajectory);

        if (can_be_loaded(trajectory) &&
            dp_trajectory_get_length(trajectory) > record.progress.checkpoint.crossings)
            g_ptr_array_add(changes->waiting, g_object_ref(trajectory));

        DpSnapshot *before =
            changes->whole ? NULL : g_hash_table_lookup(tracker->snapshots, trajectory);
        if (before && snapshot_is_current(before))
            continue;
        DpChange change = {before ? g_rc_box_acquire(before) : NULL, snapshot_new(map, trajectory)};
        g_array_append_val(changes->items, change);
    }
}

/* Two trajectories with one start share a place in the file, which must stay while either does. */
static gboolean has_duplicate(const DpSnapshot *snapshot)
{
    return !dp_trajectory_is_imported(snapshot->trajectory) &&
           dp_map_find_motion(snapshot->map, dp_trajectory_get_motion(snapshot->trajectory));
}

static void collect_removals(DpChangeTracker *tracker, DpChangeSet *changes, GHashTable *present)
{
    g_autoptr(GArray) removals = g_array_new(FALSE, FALSE, sizeof(DpChange));
    GHashTableIter iter;
    g_hash_table_iter_init(&iter, tracker->snapshots);
    for (gpointer trajectory, snapshot; g_hash_table_iter_next(&iter, &trajectory, &snapshot);) {
        if (g_hash_table_contains(present, trajectory))
            continue;
        if (can_be_loaded(trajectory)) /* an undo will need its points */
            g_ptr_array_add(changes->waiting, g_object_ref(trajectory));
        else if (!changes->whole && !has_duplicate(snapshot))
            g_array_append_vals(removals, &(DpChange){g_rc_box_acquire(snapshot)}, 1);
    }
    g_array_prepend_vals(changes->items, removals->data, removals->len);
}

DpChangeSet *dp_change_tracker_collect(DpChangeTracker *tracker, gboolean whole)
{
    DpChangeSet *changes = g_new0(DpChangeSet, 1);
    changes->whole = whole;
    changes->items = g_array_new(FALSE, FALSE, sizeof(DpChange));
    g_array_set_clear_func(changes->items, change_clear);
    changes->waiting = g_ptr_array_new_with_free_func(g_object_unref);

    g_autoptr(GHashTable) present = g_hash_table_new(NULL, NULL);
    GListModel *maps = dp_document_get_maps(tracker->document);
    for (guint i = 0; i < g_list_model_get_n_items(maps); i++) {
        g_autoptr(DpMap) map = g_list_model_get_item(maps, i);
        collect_map(tracker, changes, map, present);
    }
    collect_removals(tracker, changes, present);

    changes->notes_before = whole ? NULL : g_hash_table_ref(tracker->notes);
    changes->notes_after = collect_atlas_notes(tracker->selection);
    changes->has_work =
        changes->items->len > 0 || notes_differ(tracker->notes, changes->notes_after);
    changes->is_empty = !changes->has_work &&
                        g_str_equal(g_hash_table_lookup(tracker->notes, VIEW_STATE_KEY),
                                    g_hash_table_lookup(changes->notes_after, VIEW_STATE_KEY));
    return changes;
}

void dp_change_tracker_mark_saved(DpChangeTracker *tracker, const DpChangeSet *changes)
{
    if (changes->whole)
        g_hash_table_remove_all(tracker->snapshots);
    for (guint i = 0; i < changes->items->len; i++) {
        const DpChange *change = &g_array_index(changes->items, DpChange, i);
        if (change->after)
            g_hash_table_insert(tracker->snapshots, change->after->trajectory,
                                g_rc_box_acquire(change->after));
        else
            g_hash_table_remove(tracker->snapshots, change->before->trajectory);
    }
    g_hash_table_unref(tracker->notes);
    tracker->notes = g_hash_table_ref(changes->notes_after);
}

void dp_change_set_free(DpChangeSet *changes)
{
    g_array_unref(changes->items);
    g_ptr_array_unref(changes->waiting);
    g_clear_pointer(&changes->notes_before, g_hash_table_unref);
    g_hash_table_unref(changes->notes_after);
    g_free(changes);
}
