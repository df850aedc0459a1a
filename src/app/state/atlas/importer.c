#include "app/state/atlas/importer.h"
#include "engine/batch.h"
#include "tasks/import/import.h"

#include <glib/gi18n.h>

enum {
    MAX_WARNINGS = 4 /* in the banner */
};

struct DpImporter {
    DpSelection *selection;
    DpDocument *document; /* owned, since the batch needs its engine */
    DpAutosave *autosave;
    DpNotifier *notifier;
    DpOpenMeasurement *open_measurement;
    gpointer owner;
    Batch *batch;   /* of one part */
    GQueue waiting; /* Import */

    /* What has been read becomes edits in slices, between which the window is drawn. */
    GArray *items; /* ImportItem, or NULL */
    DpEditList *edits;
    guint next, damaged, timer;
};

static const guint SLICE = 500; /* items: a few milliseconds */

/* FALSE if the document has it already. */
static gboolean add_item(DpEditList *edits, const ImportItem *item)
{
    g_autoptr(DpTrajectory) trajectory = dp_trajectory_new_for_record(&item->trajectory);
    if (dp_trajectory_is_loading(trajectory))
        dp_trajectory_finish_loading(trajectory, item->points);
    if (item->damaged > 0)
        dp_notes_set_value(dp_trajectory_get_notes(trajectory), IMPORT_DAMAGED_NOTE,
                           g_variant_new_uint32(item->damaged));
    return dp_edit_list_add(edits, trajectory, G_MAXUINT, item->trajectory.wanted);
}

static void apply_edits(DpImporter *importer)
{
    DpEditList *edits = importer->edits;
    guint added = edits->edits->len, known = importer->items->len - added;
    guint damaged = importer->damaged;
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, ngettext("Imported %'u trajectory.", "Imported %'u trajectories.", added),
                    added);
    if (damaged > 0)
        g_string_append_printf(
            text, ngettext(" Skipped %'u damaged point.", " Skipped %'u damaged points.", damaged),
            damaged);
    if (known > 0)
        g_string_append_printf(
            text, ngettext(" %'u was here already.", " %'u were here already.", known), known);
    if (added > 0)
        dp_edit_list_apply(edits, text->str);
    else if (known > 0)
        dp_notify(importer->notifier, "%s", text->str);
}

static void report_problems(DpImporter *importer, const ImportResult *result)
{
    g_autoptr(GString) text = g_string_new(NULL);
    guint errors = result->errors->len;
    if (errors > 0)
        g_string_printf(text,
                        ngettext("%'u file was not imported: %s",
                                 "%'u files were not imported. The first: %s", errors),
                        errors, ((const GError *)result->errors->pdata[0])->message);
    for (guint i = 0; i < MIN(result->warnings->len, MAX_WARNINGS); i++)
        g_string_append_printf(text, "%s%s", text->len ? "\n" : "",
                               (const char *)result->warnings->pdata[i]);
    if (text->len > 0)
        dp_autosave_set_notice(importer->autosave, text->str);
}

/* They were for an atlas that is gone. */
static void drop_edits(DpImporter *importer)
{
    g_clear_pointer(&importer->edits, dp_edit_list_free);
    importer->next = importer->damaged = 0;
}

static void drop_items(DpImporter *importer)
{
    drop_edits(importer);
    g_clear_pointer(&importer->items, g_array_unref);
    g_clear_handle_id(&importer->timer, g_source_remove);
}

static gboolean add_slice(gpointer data)
{
    DpImporter *importer = data;
    if (dp_autosave_is_reading(importer->autosave)) /* which may bring the same trajectories */
        return G_SOURCE_CONTINUE;
    if (!importer->edits)
        importer->edits = dp_edit_list_new(importer->document);
    guint end = MIN(importer->next + SLICE, importer->items->len);
    for (; importer->next < end; importer->next++) {
        const ImportItem *item = &g_array_index(importer->items, ImportItem, importer->next);
        if (add_item(importer->edits, item))
            importer->damaged += item->damaged;
    }
    if (end < importer->items->len)
        return G_SOURCE_CONTINUE;

    apply_edits(importer);
    drop_items(importer);
    if (importer->waiting.head)
        batch_start(importer->batch, 1);
    return G_SOURCE_REMOVE;
}

static gpointer begin(gpointer owner, guint part, GError **error)
{
    DpImporter *importer = owner;
    return g_queue_pop_head(&importer->waiting);
}

static gboolean collect(gpointer owner, guint part, gpointer import, GError **error)
{
    DpImporter *importer = owner;
    const ImportResult *result = import_result(import);
    importer->items = g_array_ref(result->items);
    report_problems(importer, result);
    if (result->measurements->len > 0)
        importer->open_measurement(importer->owner, result->measurements->pdata[0]);
    if (result->measurements->len > 1)
        dp_notify(importer->notifier, _("Only the first measurement was opened"));
    if (add_slice(importer) == G_SOURCE_CONTINUE)
        importer->timer = g_timeout_add_full(G_PRIORITY_DEFAULT_IDLE, 1, add_slice, importer, NULL);
    return TRUE;
}

BATCH_DEFINE_SLICED(import)

DpImporter *dp_importer_new(DpSelection *selection, DpAutosave *autosave, DpNotifier *notifier)
{
    static const BatchKind kind = {begin, BATCH_SLICED(import), collect};
    DpDocument *document = g_object_ref(dp_selection_get_document(selection));
    DpImporter *importer = g_new(DpImporter, 1);
    *importer = (DpImporter){selection, document, autosave, notifier};
    importer->batch = batch_new(dp_document_get_engine(document), &kind, importer, ENGINE_URGENT);
    g_signal_connect_swapped(document, "clearing", G_CALLBACK(drop_edits), importer);
    return importer;
}

void dp_importer_free(DpImporter *importer)
{
    g_signal_handlers_disconnect_by_data(importer->document, importer);
    drop_items(importer);
    g_object_unref(importer->batch);
    g_queue_clear_full(&importer->waiting, free_import);
    g_object_unref(importer->document);
    g_free(importer);
}

void dp_importer_pass_measurements(DpImporter *importer, DpOpenMeasurement *open, gpointer owner)
{
    importer->open_measurement = open;
    importer->owner = owner;
}

static void add(DpImporter *importer, const char *const *paths, gboolean prefer_starts)
{
    Import *import = import_new(paths);
    if (importer->open_measurement)
        import_spare_measurements(import, prefer_starts);
    import_accept_starts(import, dp_map_get_model(dp_selection_get_map(importer->selection)),
                         dp_selection_get_integrator(importer->selection));
    g_queue_push_tail(&importer->waiting, import);
    if (!batch_is_busy(importer->batch) && !importer->items)
        batch_start(importer->batch, 1);
}

void dp_importer_add(DpImporter *importer, const char *const *paths)
{
    add(importer, paths, TRUE);
}

void dp_importer_add_dropped(DpImporter *importer, const char *const *paths)
{
    add(importer, paths, FALSE);
}
