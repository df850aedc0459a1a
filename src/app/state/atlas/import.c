#include "app/state/atlas/import.h"
#include "app/state/atlas/autosave.h"
#include "app/state/atlas/import-reader.h"

#include <glib/gi18n.h>

static const char DAMAGED_KEY[] = "import.damaged";

typedef struct {
    GStrv paths;
    Model model;
    PendulumIntegrator integrator;
} Order;

typedef struct {
    DpEditList *plan;
    guint known, damaged;
} Intake;

/* Not part of the task, or a thread might drop the last references. */
typedef struct {
    DpDocument *document;
    DpAutosave *autosave;
    DpNotifier *notifier;
} Receiver;

static void order_free(gpointer data)
{
    Order *order = data;
    g_strfreev(order->paths);
    g_free(order);
}

static void take_in(Intake *intake, const DpImportItem *find)
{
    const AtlasTrajectory *record = &find->record;
    g_autoptr(DpTrajectory) found = dp_trajectory_new_for_record(record);
    if (dp_trajectory_is_loading(found))
        dp_trajectory_finish_loading(found, find->points);
    if (find->damaged > 0)
        dp_notes_set_value(dp_trajectory_get_notes(found), DAMAGED_KEY,
                           g_variant_new_uint32(find->damaged));

    if (dp_edit_list_add(intake->plan, found, G_MAXUINT, record->wanted))
        intake->damaged += find->damaged;
    else
        intake->known++;
}

static char *describe_intake(const Intake *intake)
{
    guint added = intake->plan->edits->len;
    GString *text = g_string_new(NULL);
    g_string_printf(text, ngettext("Imported %'u trajectory.", "Imported %'u trajectories.", added),
                    added);
    if (intake->damaged > 0)
        g_string_append_printf(text,
                               ngettext(" Skipped %'u damaged point.",
                                        " Skipped %'u damaged points.", intake->damaged),
                               intake->damaged);
    if (intake->known > 0)
        g_string_append_printf(
            text, ngettext(" %'u was here already.", " %'u were here already.", intake->known),
            intake->known);
    return g_string_free(text, FALSE);
}

static void report_failures(DpAutosave *autosave, const DpImportResult *haul)
{
    g_autofree char *cause = g_utf8_make_valid(haul->failure->message, -1);
    g_autofree char *text =
        g_strdup_printf(ngettext("%'u file was not imported: %s",
                                 "%'u files were not imported. The first: %s", haul->failures),
                        haul->failures, cause);
    dp_autosave_set_notice(autosave, text);
}

static void on_gathered(GObject *source, GAsyncResult *result, gpointer user_data)
{
    g_autofree Receiver *receiver = user_data;
    g_autoptr(DpImportResult) haul = g_task_propagate_pointer(G_TASK(result), NULL);
    g_autoptr(DpEditList) plan = dp_edit_list_new(receiver->document);
    const GArray *edits = plan->edits;
    Intake intake = {plan};
    for (guint i = 0; i < haul->finds->len; i++)
        take_in(&intake, &g_array_index(haul->finds, DpImportItem, i));

    g_autofree char *summary = describe_intake(&intake);
    if (edits->len > 0) {
        dp_edit_list_apply(plan, summary);
    } else if (intake.known > 0) {
        dp_notify(receiver->notifier, "%s", summary);
    }
    if (haul->failure)
        report_failures(receiver->autosave, haul);
    g_object_unref(receiver->autosave);
    g_object_unref(receiver->document);
}

static void gather(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
    const Order *order = data;
    g_task_return_pointer(
        task, dp_import_read((const char *const *)order->paths, &order->model, &order->integrator),
        (GDestroyNotify)dp_import_result_free);
}

void dp_import(DpSelection *selection, DpAutosave *autosave, DpNotifier *notifier,
               const char *const *paths)
{
    Order *order = g_new(Order, 1);
    *order = (Order){g_strdupv((char **)paths), *dp_map_get_model(dp_selection_get_map(selection)),
                     *dp_selection_get_integrator(selection)};
    Receiver *receiver = g_new(Receiver, 1);
    *receiver = (Receiver){g_object_ref(dp_selection_get_document(selection)),
                           g_object_ref(autosave), notifier};
    g_autoptr(GTask) task = g_task_new(NULL, NULL, on_gathered, receiver);
    g_task_set_task_data(task, order, order_free);
    g_task_run_in_thread(task, gather);
}

size_t dp_import_count_damaged(DpTrajectory *trajectory)
{
    g_autoptr(GVariant) count =
        dp_notes_get_value(dp_trajectory_get_notes(trajectory), DAMAGED_KEY, "u");
    return count ? g_variant_get_uint32(count) : 0;
}
