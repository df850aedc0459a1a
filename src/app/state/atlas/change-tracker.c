#include "app/state/atlas/change-tracker.h"
#include "app/state/atlas/view-state.h"
#include "app/state/selection/selection.h"

static const char VIEW_STATE_KEY[] = "window.scenery";

struct DpChangeTracker {
    DpSelection *selection;
    GHashTable *pages; /* DpSnapshot by DpTrajectory */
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

static DpSnapshot *page_new(DpMap *map, DpTrajectory *trajectory)
{
    DpSnapshot *page = g_rc_box_new0(DpSnapshot);
    page->record = dp_trajectory_describe(trajectory);
    page->record.name = g_strdup(page->record.name);
    if (!dp_trajectory_is_loading(trajectory))
        page->points = series_ref(dp_trajectory_get_series(trajectory));
    page->notes = copy_notes(dp_trajectory_get_notes(trajectory));
    page->trajectory = g_object_ref(trajectory);
    page->map = g_object_ref(map);
    return page;
}

static void page_clear(gpointer data)
{
    DpSnapshot *page = data;
    atlas_trajectory_clear(&page->record);
    g_clear_pointer(&page->points, series_unref);
    g_hash_table_unref(page->notes);
    g_object_unref(page->trajectory);
    g_object_unref(page->map);
}

static void page_unref(gpointer page)
{
    if (page)
        g_rc_box_release_full(page, page_clear);
}

static gboolean page_is_current(const DpSnapshot *page)
{
    const AtlasTrajectory *then = &page->record;
    AtlasTrajectory now = dp_trajectory_describe(page->trajectory);
    return now.position == then->position && now.color == then->color &&
           now.hidden == then->hidden && now.wanted == then->wanted &&
           now.progress.checkpoint.crossings == then->progress.checkpoint.crossings &&
           now.progress.checkpoint.time == then->progress.checkpoint.time &&
           now.progress.outcome == then->progress.outcome && g_strcmp0(now.name, then->name) == 0 &&
           !notes_differ(page->notes, dp_notes_get_all(dp_trajectory_get_notes(page->trajectory)));
}

static GHashTable *describe_selection(DpSelection *selection)
{
    GHashTable *notes = copy_notes(dp_document_get_notes(dp_selection_get_document(selection)));
    g_hash_table_insert(notes, g_strdup(VIEW_STATE_KEY), dp_view_state_describe(selection));
    return notes;
}

static void enter_record(DpChangeTracker *change_tracker, const AtlasTrajectory *record,
                         GHashTable *notes)
{
    g_autoptr(DpTrajectory) trajectory = dp_trajectory_new_for_record(record);
    fill_notes(dp_trajectory_get_notes(trajectory), notes);
    g_autoptr(DpMap) map = dp_document_ensure_map_for_record(
        dp_selection_get_document(change_tracker->selection), record);
    dp_map_insert(map, G_MAXUINT, trajectory);
    g_hash_table_insert(change_tracker->pages, trajectory, page_new(map, trajectory));
    change_tracker->last_position = MAX(change_tracker->last_position, record->position);
}

DpChangeTracker *dp_change_tracker_new(DpSelection *selection, const DpCatalogue *catalogue)
{
    DpChangeTracker *change_tracker = g_new0(DpChangeTracker, 1);
    change_tracker->selection = selection;
    change_tracker->pages = g_hash_table_new_full(NULL, NULL, NULL, page_unref);
    dp_document_clear(dp_selection_get_document(selection));

    const char *view_state = NULL;
    if (catalogue) {
        for (guint i = 0; i < catalogue->records->len; i++)
            enter_record(change_tracker, &g_array_index(catalogue->records, AtlasTrajectory, i),
                         g_ptr_array_index(catalogue->notes, i));
        GHashTable *notes = g_ptr_array_index(catalogue->notes, catalogue->records->len);
        fill_notes(dp_document_get_notes(dp_selection_get_document(selection)), notes);
        view_state = g_hash_table_lookup(notes, VIEW_STATE_KEY);
    }
    dp_view_state_restore(selection, view_state);
    change_tracker->notes = describe_selection(selection);
    return change_tracker;
}

void dp_change_tracker_free(DpChangeTracker *change_tracker)
{
    g_hash_table_unref(change_tracker->pages);
    g_hash_table_unref(change_tracker->notes);
    g_free(change_tracker);
}

static void change_clear(gpointer data)
{
    DpChange *change = data;
    page_unref(change->before);
    page_unref(change->after);
}

static gboolean can_be_loaded(DpTrajectory *trajectory)
{
    return dp_trajectory_is_loading(trajectory) && !dp_trajectory_is_unreadable(trajectory);
}

/* Also gives a new position to each trajectory whose own would put it out of order. */
static void draft_map(DpChangeTracker *change_tracker, DpChangeSet *draft, DpMap *map,
                      GHashTable *present)
{
    gint64 position = 0;
    for (guint i = 0; i < dp_map_get_size(map); i++) {
        DpTrajectory *trajectory = dp_map_get(map, i);
        AtlasTrajectory record = dp_trajectory_describe(trajectory);
        position = record.position > position ? record.position : ++change_tracker->last_position;
        dp_trajectory_set_position(trajectory, position);
        g_hash_table_add(present, trajectory);

        if (can_be_loaded(trajectory) &&
            dp_trajectory_get_length(trajectory) > record.progress.checkpoint.crossings)
            g_ptr_array_add(draft->waiting, g_object_ref(trajectory));

        DpSnapshot *before =
            draft->whole ? NULL : g_hash_table_lookup(change_tracker->pages, trajectory);
        if (before && page_is_current(before))
            continue;
        DpChange change = {before ? g_rc_box_acquire(before) : NULL, page_new(map, trajectory)};
        g_array_append_val(draft->changes, change);
    }
}

/* Two trajectories with one start share a place in the file, which must stay while either does. */
static gboolean has_twin(const DpSnapshot *page)
{
    return !dp_trajectory_is_imported(page->trajectory) &&
           dp_map_find_twin(page->map, dp_trajectory_get_data(page->trajectory));
}

static void draft_removals(DpChangeTracker *change_tracker, DpChangeSet *draft, GHashTable *present)
{
    g_autoptr(GArray) removals = g_array_new(FALSE, FALSE, sizeof(DpChange));
    GHashTableIter iter;
    g_hash_table_iter_init(&iter, change_tracker->pages);
    for (gpointer trajectory, page; g_hash_table_iter_next(&iter, &trajectory, &page);) {
        if (g_hash_table_contains(present, trajectory))
            continue;
        if (can_be_loaded(trajectory)) /* an undo will need its points */
            g_ptr_array_add(draft->waiting, g_object_ref(trajectory));
        else if (!draft->whole && !has_twin(page))
            g_array_append_vals(removals, &(DpChange){g_rc_box_acquire(page)}, 1);
    }
    g_array_prepend_vals(draft->changes, removals->data, removals->len);
}

DpChangeSet *dp_change_tracker_draft(DpChangeTracker *change_tracker, gboolean whole)
{
    DpChangeSet *draft = g_new0(DpChangeSet, 1);
    draft->whole = whole;
    draft->changes = g_array_new(FALSE, FALSE, sizeof(DpChange));
    g_array_set_clear_func(draft->changes, change_clear);
    draft->waiting = g_ptr_array_new_with_free_func(g_object_unref);

    g_autoptr(GHashTable) present = g_hash_table_new(NULL, NULL);
    GListModel *maps = dp_document_get_maps(dp_selection_get_document(change_tracker->selection));
    for (guint i = 0; i < g_list_model_get_n_items(maps); i++) {
        g_autoptr(DpMap) map = g_list_model_get_item(maps, i);
        draft_map(change_tracker, draft, map, present);
    }
    draft_removals(change_tracker, draft, present);

    draft->notes_before = whole ? NULL : g_hash_table_ref(change_tracker->notes);
    draft->notes_after = describe_selection(change_tracker->selection);
    draft->has_work =
        draft->changes->len > 0 || notes_differ(change_tracker->notes, draft->notes_after);
    draft->is_empty =
        !draft->has_work && g_str_equal(g_hash_table_lookup(change_tracker->notes, VIEW_STATE_KEY),
                                        g_hash_table_lookup(draft->notes_after, VIEW_STATE_KEY));
    return draft;
}

void dp_change_tracker_settle(DpChangeTracker *change_tracker, const DpChangeSet *draft)
{
    if (draft->whole)
        g_hash_table_remove_all(change_tracker->pages);
    for (guint i = 0; i < draft->changes->len; i++) {
        const DpChange *change = &g_array_index(draft->changes, DpChange, i);
        if (change->after)
            g_hash_table_insert(change_tracker->pages, change->after->trajectory,
                                g_rc_box_acquire(change->after));
        else
            g_hash_table_remove(change_tracker->pages, change->before->trajectory);
    }
    g_hash_table_unref(change_tracker->notes);
    change_tracker->notes = g_hash_table_ref(draft->notes_after);
}

void dp_change_set_free(DpChangeSet *draft)
{
    g_array_unref(draft->changes);
    g_ptr_array_unref(draft->waiting);
    g_clear_pointer(&draft->notes_before, g_hash_table_unref);
    g_hash_table_unref(draft->notes_after);
    g_free(draft);
}
