#include "ledger.h"
#include "scenery.h"
#include "session-private.h"

static const char SCENERY_KEY[] = "window.scenery";

struct DpLedger {
    DpSession *session;
    GHashTable *pages; /* DpPage by DpTrajectory */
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
        if (!g_str_equal(key, SCENERY_KEY))
            dp_notes_set(notes, key, text);
    }
}

static gboolean differs_in(gpointer key, gpointer text, gpointer other)
{
    return !g_str_equal(key, SCENERY_KEY) && g_strcmp0(text, g_hash_table_lookup(other, key)) != 0;
}

/* But for the scenery. */
static gboolean notes_differ(GHashTable *a, GHashTable *b)
{
    return g_hash_table_find(a, differs_in, b) || g_hash_table_find(b, differs_in, a);
}

static DpPage *page_new(DpMap *map, DpTrajectory *trajectory)
{
    DpPage *page = g_rc_box_new0(DpPage);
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
    DpPage *page = data;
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

static gboolean page_is_current(const DpPage *page)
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

static GHashTable *describe_session(DpSession *session)
{
    GHashTable *notes = copy_notes(dp_session_get_notes(session));
    g_hash_table_insert(notes, g_strdup(SCENERY_KEY), dp_scenery_describe(session));
    return notes;
}

static void enter_record(DpLedger *ledger, const AtlasTrajectory *record, GHashTable *notes)
{
    g_autoptr(DpTrajectory) trajectory = dp_trajectory_new_for_record(record);
    fill_notes(dp_trajectory_get_notes(trajectory), notes);
    g_autoptr(DpMap) map = dp_session_get_map_for(ledger->session, record);
    dp_map_insert(map, G_MAXUINT, trajectory);
    g_hash_table_insert(ledger->pages, trajectory, page_new(map, trajectory));
    ledger->last_position = MAX(ledger->last_position, record->position);
}

DpLedger *dp_ledger_new(DpSession *session, const DpCatalogue *catalogue)
{
    DpLedger *ledger = g_new0(DpLedger, 1);
    ledger->session = session;
    ledger->pages = g_hash_table_new_full(NULL, NULL, NULL, page_unref);
    dp_session_forget_all(session);

    const char *scenery = NULL;
    if (catalogue) {
        for (guint i = 0; i < catalogue->records->len; i++)
            enter_record(ledger, &g_array_index(catalogue->records, AtlasTrajectory, i),
                         g_ptr_array_index(catalogue->notes, i));
        GHashTable *notes = g_ptr_array_index(catalogue->notes, catalogue->records->len);
        fill_notes(dp_session_get_notes(session), notes);
        scenery = g_hash_table_lookup(notes, SCENERY_KEY);
    }
    dp_scenery_restore(session, scenery);
    ledger->notes = describe_session(session);
    return ledger;
}

void dp_ledger_free(DpLedger *ledger)
{
    g_hash_table_unref(ledger->pages);
    g_hash_table_unref(ledger->notes);
    g_free(ledger);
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
static void draft_map(DpLedger *ledger, DpDraft *draft, DpMap *map, GHashTable *present)
{
    gint64 position = 0;
    for (guint i = 0; i < dp_map_get_size(map); i++) {
        DpTrajectory *trajectory = dp_map_get(map, i);
        AtlasTrajectory record = dp_trajectory_describe(trajectory);
        position = record.position > position ? record.position : ++ledger->last_position;
        dp_trajectory_set_position(trajectory, position);
        g_hash_table_add(present, trajectory);

        if (can_be_loaded(trajectory) &&
            dp_trajectory_get_length(trajectory) > record.progress.checkpoint.crossings)
            g_ptr_array_add(draft->waiting, g_object_ref(trajectory));

        DpPage *before = draft->whole ? NULL : g_hash_table_lookup(ledger->pages, trajectory);
        if (before && page_is_current(before))
            continue;
        DpChange change = {before ? g_rc_box_acquire(before) : NULL, page_new(map, trajectory)};
        g_array_append_val(draft->changes, change);
    }
}

/* Two trajectories with one start share a place in the file, which must stay while either does. */
static gboolean has_twin(const DpPage *page)
{
    return !dp_trajectory_is_imported(page->trajectory) &&
           dp_map_find_twin(page->map, dp_trajectory_get_data(page->trajectory));
}

static void draft_removals(DpLedger *ledger, DpDraft *draft, GHashTable *present)
{
    g_autoptr(GArray) removals = g_array_new(FALSE, FALSE, sizeof(DpChange));
    GHashTableIter iter;
    g_hash_table_iter_init(&iter, ledger->pages);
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

DpDraft *dp_ledger_draft(DpLedger *ledger, gboolean whole)
{
    DpDraft *draft = g_new0(DpDraft, 1);
    draft->whole = whole;
    draft->changes = g_array_new(FALSE, FALSE, sizeof(DpChange));
    g_array_set_clear_func(draft->changes, change_clear);
    draft->waiting = g_ptr_array_new_with_free_func(g_object_unref);

    g_autoptr(GHashTable) present = g_hash_table_new(NULL, NULL);
    GListModel *maps = dp_session_get_maps(ledger->session);
    for (guint i = 0; i < g_list_model_get_n_items(maps); i++) {
        g_autoptr(DpMap) map = g_list_model_get_item(maps, i);
        draft_map(ledger, draft, map, present);
    }
    draft_removals(ledger, draft, present);

    draft->notes_before = whole ? NULL : g_hash_table_ref(ledger->notes);
    draft->notes_after = describe_session(ledger->session);
    draft->has_work = draft->changes->len > 0 || notes_differ(ledger->notes, draft->notes_after);
    draft->is_empty =
        !draft->has_work && g_str_equal(g_hash_table_lookup(ledger->notes, SCENERY_KEY),
                                        g_hash_table_lookup(draft->notes_after, SCENERY_KEY));
    return draft;
}

void dp_ledger_settle(DpLedger *ledger, const DpDraft *draft)
{
    if (draft->whole)
        g_hash_table_remove_all(ledger->pages);
    for (guint i = 0; i < draft->changes->len; i++) {
        const DpChange *change = &g_array_index(draft->changes, DpChange, i);
        if (change->after)
            g_hash_table_insert(ledger->pages, change->after->trajectory,
                                g_rc_box_acquire(change->after));
        else
            g_hash_table_remove(ledger->pages, change->before->trajectory);
    }
    g_hash_table_unref(ledger->notes);
    ledger->notes = g_hash_table_ref(draft->notes_after);
}

void dp_draft_free(DpDraft *draft)
{
    g_array_unref(draft->changes);
    g_ptr_array_unref(draft->waiting);
    g_clear_pointer(&draft->notes_before, g_hash_table_unref);
    g_hash_table_unref(draft->notes_after);
    g_free(draft);
}
