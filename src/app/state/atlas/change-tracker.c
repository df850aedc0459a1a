#include "app/state/atlas/change-tracker.h"
#include "app/state/atlas/view-state.h"

static const char VIEW_STATE_KEY[] = "window.scenery";

struct DpChangeTracker {
    DpSelection *selection;
    DpDocument *document;
    GHashTable *snapshots; /* DpSnapshot by DpTrajectory */
    GHashTable *notes;
    gint64 last_position;
    gboolean is_partial; /* the trajectories of the file are still to come */
};

/* Here a table of notes may be NULL for none. */
static GHashTable *notes_of(DpTrajectory *trajectory)
{
    DpNotes *notes = dp_trajectory_peek_notes(trajectory);
    return notes && g_hash_table_size(dp_notes_get_all(notes)) > 0 ? dp_notes_get_all(notes) : NULL;
}

static const char *find_note(GHashTable *notes, const char *key)
{
    return notes ? g_hash_table_lookup(notes, key) : NULL;
}

static GHashTable *copy_notes(GHashTable *notes)
{
    GHashTable *copy = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    if (!notes)
        return copy;
    GHashTableIter iter;
    g_hash_table_iter_init(&iter, notes);
    for (gpointer key, text; g_hash_table_iter_next(&iter, &key, &text);)
        g_hash_table_insert(copy, g_strdup(key), g_strdup(text));
    return copy;
}

/* Each note that is still as it was `before` becomes as it is `after`. */
static void follow_notes(DpNotes *notes, GHashTable *before, GHashTable *after)
{
    GHashTable *tables[] = {before, after};
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++) {
        g_autoptr(GList) keys = tables[i] ? g_hash_table_get_keys(tables[i]) : NULL;
        for (const GList *key = keys; key; key = key->next) {
            if (!g_str_equal(key->data, VIEW_STATE_KEY) &&
                g_strcmp0(dp_notes_get(notes, key->data), find_note(before, key->data)) == 0)
                dp_notes_set(notes, key->data, find_note(after, key->data));
        }
    }
}

static gboolean differs_in(gpointer key, gpointer text, gpointer other)
{
    return !g_str_equal(key, VIEW_STATE_KEY) && g_strcmp0(text, find_note(other, key)) != 0;
}

/* But for the view state. */
static gboolean notes_differ(GHashTable *a, GHashTable *b)
{
    return (a && g_hash_table_find(a, differs_in, b)) || (b && g_hash_table_find(b, differs_in, a));
}

static DpSnapshot *snapshot_new(DpTrajectory *trajectory, const AtlasTrajectory *record,
                                GHashTable *notes)
{
    DpSnapshot *snapshot = g_rc_box_new0(DpSnapshot);
    snapshot->record = *record;
    snapshot->record.name = g_strdup(record->name);
    snapshot->notes = notes ? copy_notes(notes) : NULL;
    snapshot->trajectory = g_object_ref(trajectory);
    return snapshot;
}

static DpSnapshot *take_snapshot(DpTrajectory *trajectory)
{
    AtlasTrajectory record = dp_trajectory_describe(trajectory);
    DpSnapshot *snapshot = snapshot_new(trajectory, &record, notes_of(trajectory));
    if (!dp_trajectory_is_loading(trajectory))
        snapshot->points = series_ref(dp_trajectory_get_series(trajectory));
    snapshot->restarts = dp_trajectory_count_restarts(trajectory);
    return snapshot;
}

static void snapshot_clear(gpointer data)
{
    DpSnapshot *snapshot = data;
    atlas_trajectory_clear(&snapshot->record);
    g_clear_pointer(&snapshot->points, series_unref);
    g_clear_pointer(&snapshot->notes, g_hash_table_unref);
    g_object_unref(snapshot->trajectory);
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
           snapshot->restarts == dp_trajectory_count_restarts(snapshot->trajectory) &&
           !notes_differ(snapshot->notes, notes_of(snapshot->trajectory));
}

static GHashTable *collect_atlas_notes(DpSelection *selection)
{
    GHashTable *notes =
        copy_notes(dp_notes_get_all(dp_document_get_notes(dp_selection_get_document(selection))));
    g_hash_table_insert(notes, g_strdup(VIEW_STATE_KEY), dp_view_state_describe(selection));
    return notes;
}

GPtrArray *dp_change_tracker_list_saved(DpChangeTracker *tracker)
{
    GPtrArray *saved = g_ptr_array_new_with_free_func(snapshot_unref);
    GHashTableIter iter;
    g_hash_table_iter_init(&iter, tracker->snapshots);
    for (gpointer snapshot; g_hash_table_iter_next(&iter, NULL, &snapshot);) {
        if (!dp_trajectory_is_unreadable(((DpSnapshot *)snapshot)->trajectory))
            g_ptr_array_add(saved, g_rc_box_acquire(snapshot));
    }
    return saved;
}

GHashTable *dp_change_tracker_index(DpChangeTracker *tracker)
{
    GHashTable *index = dp_document_index(tracker->document);
    GHashTableIter iter;
    g_hash_table_iter_init(&iter, tracker->snapshots);
    for (gpointer trajectory; g_hash_table_iter_next(&iter, &trajectory, NULL);)
        dp_index_add(index, trajectory);
    return index;
}

/* What has been changed here since `before` stays, and will be saved. */
static void follow_record(DpTrajectory *trajectory, const AtlasTrajectory *before,
                          const AtlasTrajectory *after)
{
    AtlasTrajectory ours = dp_trajectory_describe(trajectory);
    if (after->progress.checkpoint.crossings != before->progress.checkpoint.crossings ||
        after->wanted != before->wanted)
        dp_trajectory_follow(trajectory, after);
    if (ours.position == before->position)
        dp_trajectory_set_position(trajectory, after->position);
    if (ours.color == before->color && ours.color != after->color)
        dp_trajectory_set_color(trajectory, after->color);
    if (ours.hidden == before->hidden && ours.hidden != after->hidden)
        dp_trajectory_set_visible(trajectory, !after->hidden);
    if (g_str_equal(ours.name, before->name) && !g_str_equal(ours.name, after->name))
        dp_trajectory_set_name(trajectory, after->name);
}

static void adopt_record(DpChangeTracker *tracker, DpTrajectory *trajectory,
                         const AtlasTrajectory *record, GHashTable *notes)
{
    /* One that was added both here and there takes the name and looks that it has there. */
    const DpSnapshot *before = g_hash_table_lookup(tracker->snapshots, trajectory);
    AtlasTrajectory ours = dp_trajectory_describe(trajectory);
    follow_record(trajectory, before ? &before->record : &ours, record);
    GHashTable *earlier_notes = before ? before->notes : NULL;
    if (notes_differ(earlier_notes, notes))
        follow_notes(dp_trajectory_get_notes(trajectory), earlier_notes, notes);

    DpSnapshot *after = snapshot_new(trajectory, record, notes);
    after->restarts = before ? before->restarts : dp_trajectory_count_restarts(trajectory);
    g_hash_table_insert(tracker->snapshots, trajectory, after);
    tracker->last_position = MAX(tracker->last_position, record->position);
}

void dp_change_tracker_adopt(DpChangeTracker *tracker, const DpAtlasContents *contents, guint first,
                             guint end, GHashTable *known)
{
    g_autoptr(GPtrArray) frozen = g_ptr_array_new_with_free_func(g_object_unref);
    for (guint i = first; i < end; i++) {
        const AtlasTrajectory *record = &g_array_index(contents->records, AtlasTrajectory, i);
        DpTrajectory *trajectory = g_hash_table_lookup(known, record);
        g_autoptr(DpTrajectory) added = trajectory ? NULL : dp_trajectory_new_for_record(record);
        adopt_record(tracker, added ? added : trajectory, record,
                     g_hash_table_lookup(contents->notes, &record->id));
        if (added) {
            DpMap *map = dp_document_ensure_map_for_record(tracker->document, record);
            g_ptr_array_add(frozen, map);
            dp_map_freeze(map);
            dp_map_insert(map, G_MAXUINT, added);
        }
    }
    for (guint i = 0; i < frozen->len; i++)
        dp_map_thaw(frozen->pdata[i]);
}

static GHashTable *find_atlas_notes(const DpAtlasContents *contents)
{
    return contents ? g_hash_table_lookup(contents->notes, &(gint64){0}) : NULL;
}

/* A view state that differs only from the file's is not worth a write. */
static void remember_notes(DpChangeTracker *tracker, GHashTable *stored)
{
    follow_notes(dp_document_get_notes(tracker->document), tracker->notes, stored);
    GHashTable *notes = copy_notes(stored);
    g_hash_table_insert(notes, g_strdup(VIEW_STATE_KEY),
                        g_strdup(find_note(tracker->notes, VIEW_STATE_KEY)));
    g_clear_pointer(&tracker->notes, g_hash_table_unref);
    tracker->notes = notes;
}

static void restore_view_state(DpChangeTracker *tracker, GHashTable *stored)
{
    dp_view_state_restore(tracker->selection, find_note(stored, VIEW_STATE_KEY));
    g_hash_table_insert(tracker->notes, g_strdup(VIEW_STATE_KEY),
                        dp_view_state_describe(tracker->selection));
}

void dp_change_tracker_adopt_notes(DpChangeTracker *tracker, const DpAtlasContents *contents)
{
    GHashTable *stored = find_atlas_notes(contents);
    remember_notes(tracker, stored);
    if (!tracker->is_partial)
        return;

    /* The view state names trajectories, which are here now. But the user may have moved on. */
    tracker->is_partial = FALSE;
    g_autofree char *view_state = dp_view_state_describe(tracker->selection);
    if (g_str_equal(view_state, find_note(tracker->notes, VIEW_STATE_KEY)))
        restore_view_state(tracker, stored);
    else
        dp_view_state_restore_maps(tracker->selection, find_note(stored, VIEW_STATE_KEY));
}

DpChangeTracker *dp_change_tracker_new(DpSelection *selection, const DpAtlasContents *contents)
{
    DpChangeTracker *tracker = g_new0(DpChangeTracker, 1);
    DpDocument *document = tracker->document = dp_selection_get_document(selection);
    tracker->selection = selection;
    tracker->snapshots = g_hash_table_new_full(NULL, NULL, NULL, snapshot_unref);
    tracker->is_partial = contents && contents->is_partial;
    dp_document_clear(document);
    dp_document_set_incomplete(document, tracker->is_partial);

    if (contents) {
        g_autoptr(GHashTable) none = dp_document_index(document);
        dp_document_freeze_maps(document);
        dp_change_tracker_adopt(tracker, contents, 0, contents->records->len, none);
        dp_document_thaw_maps(document);
    }
    remember_notes(tracker, find_atlas_notes(contents));
    restore_view_state(tracker, find_atlas_notes(contents));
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
        DpChange change = {before ? g_rc_box_acquire(before) : NULL, take_snapshot(trajectory)};
        g_array_append_val(changes->items, change);
    }
}

static void collect_removals(DpChangeTracker *tracker, DpChangeSet *changes, GHashTable *present)
{
    g_autoptr(GPtrArray) gone = g_ptr_array_new();
    GHashTableIter iter;
    g_hash_table_iter_init(&iter, tracker->snapshots);
    for (gpointer trajectory, snapshot; g_hash_table_iter_next(&iter, &trajectory, &snapshot);) {
        if (g_hash_table_contains(present, trajectory))
            continue;
        if (can_be_loaded(trajectory)) /* an undo will need its points */
            g_ptr_array_add(changes->waiting, g_object_ref(trajectory));
        else if (!changes->whole)
            g_ptr_array_add(gone, snapshot);
    }
    if (gone->len == 0)
        return;

    /* Two trajectories with one start share a place in the file, which stays while either does. */
    g_autoptr(GHashTable) staying = dp_document_index(tracker->document);
    for (guint i = 0; i < changes->waiting->len; i++)
        dp_index_add(staying, changes->waiting->pdata[i]);
    g_autoptr(GArray) removals = g_array_new(FALSE, FALSE, sizeof(DpChange));
    for (guint i = 0; i < gone->len; i++) {
        DpSnapshot *snapshot = gone->pdata[i];
        if (!g_hash_table_contains(staying, &snapshot->record))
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
