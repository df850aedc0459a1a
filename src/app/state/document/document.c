#include "app/state/document/document.h"
#include "app/state/document/map-registry.h"
#include "app/state/round-numbers.h"
#include "app/state/signals.h"
#include "tasks/import/import.h"

#include <glib/gi18n.h>

enum {
    MIN_MORE_POINTS = 2000
};

/* Removed trajectories stay in memory for as long as their step is remembered. */
enum {
    MAX_UNDO_STEPS = 200
};

typedef enum {
    DP_EDIT_ADD,
    DP_EDIT_REMOVE,
    DP_EDIT_RECOLOR
} DpEditKind;

typedef struct {
    DpEditKind kind;
    DpTrajectory *trajectory;
    guint position; /* at which to add it */
    Color color;    /* to give it */
    DpMap *map;     /* NULL for the step's own */
} DpEdit;

/* Applying a step turns it into the step that takes it back. */
typedef struct {
    DpMap *map;
    guint count;
    DpEdit edits[];
} Step;

struct _DpDocument {
    GObject parent_instance;
    DpNotifier *notifier;
    Engine *engine;
    DpHistory *history;
    DpNotes *notes;
    DpMapRegistry *maps;
};

G_DEFINE_FINAL_TYPE(DpDocument, dp_document, G_TYPE_OBJECT)

static guint changed_signal, clearing_signal, cleared_signal, editing_signal;

static void step_free(gpointer data)
{
    Step *step = data;
    for (guint i = 0; i < step->count; i++) {
        g_object_unref(step->edits[i].trajectory);
        g_object_unref(step->edits[i].map);
    }
    g_object_unref(step->map);
    g_free(step);
}

/* Returns the edit that takes this one back. */
static DpEdit apply_edit(DpDocument *self, DpEdit edit)
{
    DpMap *map = edit.map;
    DpTrajectory *trajectory = edit.trajectory;
    DpEdit inverse = edit;
    switch (edit.kind) {
    case DP_EDIT_ADD:
        inverse.kind = DP_EDIT_REMOVE;
        dp_map_insert(map, edit.position, trajectory);
        if (!dp_trajectory_is_computing(trajectory))
            dp_trajectory_extend(trajectory, self->engine, dp_trajectory_get_target(trajectory),
                                 ENGINE_NORMAL);
        break;
    case DP_EDIT_REMOVE:
        inverse.kind = DP_EDIT_ADD;
        dp_map_find(map, trajectory, &inverse.position);
        dp_trajectory_pause(trajectory);
        dp_map_remove(map, trajectory);
        break;
    case DP_EDIT_RECOLOR:
        inverse.color = dp_trajectory_get_color(trajectory);
        dp_trajectory_set_color(trajectory, edit.color);
        break;
    }
    return inverse;
}

static gpointer apply_step(gpointer self, gpointer data)
{
    Step *step = data;
    g_signal_emit(self, editing_signal, 0, step->map);
    g_autofree DpEdit *edits = g_memdup2(step->edits, step->count * sizeof *edits);
    dp_document_freeze_maps(self);
    for (guint i = 0; i < step->count; i++)
        dp_map_freeze(edits[i].map);
    for (guint i = 0; i < step->count; i++)
        step->edits[step->count - 1 - i] = apply_edit(self, edits[i]);
    for (guint i = 0; i < step->count; i++)
        dp_map_thaw(edits[i].map);
    dp_document_thaw_maps(self);
    return step;
}

/* Does the edits in order, as one step. */
static void do_edits(DpDocument *self, DpMap *map, const DpEdit *edits, guint count)
{
    if (count == 0)
        return;
    Step *step = g_malloc(sizeof *step + count * sizeof *edits);
    step->map = g_object_ref(map);
    step->count = count;
    for (guint i = 0; i < count; i++) {
        step->edits[i] = edits[i];
        step->edits[i].map = g_object_ref(edits[i].map ? edits[i].map : map);
        g_object_ref(edits[i].trajectory);
    }
    dp_history_add(self->history, apply_step(self, step));
}

static void emit_changed(DpDocument *self)
{
    g_signal_emit(self, changed_signal, 0);
}

static void finalize(GObject *object)
{
    DpDocument *self = DP_DOCUMENT(object);
    dp_map_registry_free(self->maps);
    g_object_unref(self->history);
    g_object_unref(self->notes);
    engine_free(self->engine);
    g_object_unref(self->notifier);
    G_OBJECT_CLASS(dp_document_parent_class)->finalize(object);
}

static void dp_document_class_init(DpDocumentClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
    changed_signal = dp_signal_new(klass, "changed");
    clearing_signal = dp_signal_new(klass, "clearing");
    editing_signal = g_signal_new("editing", DP_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 1, DP_TYPE_MAP);
    cleared_signal = dp_signal_new(klass, "cleared");
}

static void dp_document_init(DpDocument *self)
{
    self->engine = engine_new(0);
    self->history = dp_history_new(MAX_UNDO_STEPS, apply_step, step_free, self);
    self->notes = dp_notes_new();
    self->maps = dp_map_registry_new(G_CALLBACK(emit_changed), self);
}

DpDocument *dp_document_new(DpNotifier *notifier)
{
    DpDocument *self = g_object_new(DP_TYPE_DOCUMENT, NULL);
    self->notifier = g_object_ref(notifier);
    return self;
}

void dp_document_clear(DpDocument *self)
{
    g_signal_emit(self, clearing_signal, 0);
    dp_map_registry_clear(self->maps);
    dp_history_clear(self->history);
    dp_notes_clear(self->notes);
    g_signal_emit(self, cleared_signal, 0);
}

Engine *dp_document_get_engine(DpDocument *self)
{
    return self->engine;
}

DpHistory *dp_document_get_history(DpDocument *self)
{
    return self->history;
}

DpNotes *dp_document_get_notes(DpDocument *self)
{
    return self->notes;
}

GListModel *dp_document_get_maps(DpDocument *self)
{
    return dp_map_registry_get_list(self->maps);
}

void dp_document_freeze_maps(DpDocument *self)
{
    dp_map_registry_freeze(self->maps);
}

void dp_document_thaw_maps(DpDocument *self)
{
    dp_map_registry_thaw(self->maps);
}

void dp_document_set_incomplete(DpDocument *self, gboolean is_incomplete)
{
    dp_map_registry_set_incomplete(self->maps, is_incomplete);
}

gboolean dp_index_add(GHashTable *index, DpTrajectory *trajectory)
{
    gpointer identity = (gpointer)dp_trajectory_get_identity(trajectory);
    return !g_hash_table_contains(index, identity) &&
           g_hash_table_insert(index, identity, g_object_ref(trajectory));
}

GHashTable *dp_document_index(DpDocument *self)
{
    GHashTable *index =
        g_hash_table_new_full(atlas_trajectory_hash, atlas_trajectory_equal, NULL, g_object_unref);
    GListModel *maps = dp_document_get_maps(self);
    for (guint i = 0; i < g_list_model_get_n_items(maps); i++) {
        g_autoptr(DpMap) map = g_list_model_get_item(maps, i);
        for (guint j = 0; j < dp_map_get_size(map); j++)
            dp_index_add(index, dp_map_get(map, j));
    }
    return index;
}

DpMap *dp_document_ensure_map(DpDocument *self, const Model *model, double energy)
{
    return dp_map_registry_ensure(self->maps, model, energy);
}

/* A horizontal rod gives a map of energy 2, not of 1.9999999999999998. */
static double without_rounding_noise(double energy)
{
    return dp_round_to_digits(energy, 14);
}

DpMap *dp_document_ensure_map_for_pose(DpDocument *self, const Model *model,
                                       const PendulumState *pose)
{
    return dp_document_ensure_map(self, model, without_rounding_noise(model_energy(model, pose)));
}

DpMap *dp_document_ensure_map_for_record(DpDocument *self, const AtlasTrajectory *record)
{
    double energy = record->has_point ? record->energy : without_rounding_noise(record->energy);
    return dp_document_ensure_map(self, &record->model, energy);
}

void dp_document_compute_more(DpDocument *self, DpTrajectory *trajectory)
{
    size_t count = dp_trajectory_get_length(trajectory);
    size_t pause = (count / DP_POINTS_PER_RUN + 1) * DP_POINTS_PER_RUN;
    size_t target = MIN(count + MAX(count, MIN_MORE_POINTS), pause);
    dp_trajectory_extend(trajectory, self->engine, target, ENGINE_NORMAL);
}

void dp_document_add(DpDocument *self, DpMap *map, DpTrajectory *const *trajectories, guint count)
{
    g_autofree DpEdit *edits = g_new(DpEdit, count);
    for (guint i = 0; i < count; i++)
        edits[i] = (DpEdit){DP_EDIT_ADD, trajectories[i], dp_map_get_size(map) + i};
    do_edits(self, map, edits, count);
}

void dp_document_remove(DpDocument *self, DpMap *map, DpTrajectory *trajectory)
{
    g_autofree char *message =
        g_strdup_printf(_("Removed trajectory “%s”"), dp_trajectory_get_name(trajectory));
    do_edits(self, map, &(DpEdit){DP_EDIT_REMOVE, trajectory}, 1);
    dp_notify_undoable(self->notifier, message);
}

void dp_document_remove_latest(DpDocument *self, DpMap *map)
{
    if (dp_map_get_size(map) > 0)
        dp_document_remove(self, map, dp_map_get(map, dp_map_get_size(map) - 1));
}

void dp_document_remove_group(DpDocument *self, DpMap *map, DpGroup *group)
{
    g_autofree char *name = dp_group_make_name(group);
    g_autofree char *message = g_strdup_printf(_("Removed %s"), name);
    guint size = group->members->len;
    g_autofree DpEdit *edits = g_new(DpEdit, size);
    for (guint i = 0; i < size; i++)
        edits[i] = (DpEdit){DP_EDIT_REMOVE, group->members->pdata[size - 1 - i]};
    do_edits(self, map, edits, size);
    dp_notify_undoable(self->notifier, message);
}

void dp_document_clear_map(DpDocument *self, DpMap *map)
{
    guint size = dp_map_get_size(map);
    if (size == 0)
        return;
    g_autofree DpEdit *edits = g_new(DpEdit, size);
    for (guint i = 0; i < size; i++)
        edits[i] = (DpEdit){DP_EDIT_REMOVE, dp_map_get(map, size - 1 - i)};
    do_edits(self, map, edits, size);
    dp_notify_undoable(self->notifier, _("Cleared the map"));
}

void dp_document_recolor(DpDocument *self, DpMap *map, DpTrajectory *trajectory, Color color)
{
    if (color != dp_trajectory_get_color(trajectory))
        do_edits(self, map, &(DpEdit){DP_EDIT_RECOLOR, trajectory, .color = color}, 1);
}

static void edit_clear(gpointer data)
{
    DpEdit *edit = data;
    g_object_unref(edit->trajectory);
    g_object_unref(edit->map);
}

DpEditList *dp_edit_list_new(DpDocument *document)
{
    DpEditList *list = g_new(DpEditList, 1);
    list->document = document;
    list->edits = g_array_new(FALSE, FALSE, sizeof(DpEdit));
    g_array_set_clear_func(list->edits, edit_clear);
    list->known = dp_document_index(document);
    return list;
}

void dp_edit_list_free(DpEditList *list)
{
    g_hash_table_unref(list->known);
    g_array_unref(list->edits);
    g_free(list);
}

gboolean dp_edit_list_add(DpEditList *list, DpTrajectory *trajectory, guint position, size_t count)
{
    const AtlasTrajectory *identity = dp_trajectory_get_identity(trajectory);
    DpTrajectory *known = g_hash_table_lookup(list->known, identity);
    DpTrajectory *kept = known ? known : trajectory;
    if (!dp_trajectory_is_computing(kept) || dp_trajectory_get_target(kept) < count)
        dp_trajectory_extend(kept, list->document->engine, count, ENGINE_NORMAL);
    if (!known) {
        DpEdit edit = {DP_EDIT_ADD, g_object_ref(trajectory), position,
                       .map = dp_document_ensure_map_for_record(list->document, identity)};
        g_array_append_val(list->edits, edit);
        dp_index_add(list->known, trajectory);
    }
    return !known;
}

void dp_edit_list_apply(DpEditList *list, const char *message)
{
    g_assert(list->edits->len > 0);
    const DpEdit *first = &g_array_index(list->edits, DpEdit, 0);
    do_edits(list->document, first->map, first, list->edits->len);
    dp_notify_undoable(list->document->notifier, message);
}

static void replace(DpMap *map, guint position, DpEditList *list)
{
    DpTrajectory *old = dp_map_get(map, position);
    DpEdit removal = {DP_EDIT_REMOVE, g_object_ref(old), .map = g_object_ref(map)};
    g_array_append_val(list->edits, removal);

    AtlasTrajectory imported = dp_trajectory_describe(old);
    g_auto(AtlasTrajectory) record =
        import_describe_recomputed(&imported, dp_trajectory_count_damaged(old));
    g_autoptr(DpTrajectory) successor = dp_trajectory_new_for_record(&record);
    dp_edit_list_add(list, successor, position, record.wanted);
}

static char *describe_recomputing(guint count)
{
    return g_strdup_printf(ngettext("Recomputing %'u trajectory from its start",
                                    "Recomputing %'u trajectories from their starts", count),
                           count);
}

static gboolean restart_if_unreadable(DpDocument *self, DpTrajectory *trajectory)
{
    if (!dp_trajectory_is_unreadable(trajectory) || dp_trajectory_is_imported(trajectory))
        return FALSE;
    dp_trajectory_restart(trajectory, self->engine);
    return TRUE;
}

void dp_document_recompute_unreadable(DpDocument *self)
{
    guint count = 0;
    GListModel *maps = dp_document_get_maps(self);
    for (guint i = 0; i < g_list_model_get_n_items(maps); i++) {
        g_autoptr(DpMap) map = g_list_model_get_item(maps, i);
        for (guint j = 0; j < dp_map_get_size(map); j++)
            count += restart_if_unreadable(self, dp_map_get(map, j));
    }
    g_autofree char *message = describe_recomputing(count);
    if (count > 0)
        dp_notify(self->notifier, "%s", message);
}

void dp_document_recompute(DpDocument *self, DpMap *map, DpTrajectory *imported)
{
    if (imported && restart_if_unreadable(self, imported))
        return;
    g_autoptr(DpEditList) list = dp_edit_list_new(self);
    guint replaced = 0;
    /* From the end, so that no edit moves the place of a later one. */
    for (guint i = dp_map_get_size(map); i-- > 0;) {
        DpTrajectory *old = dp_map_get(map, i);
        if (dp_trajectory_is_imported(old) && (!imported || old == imported)) {
            replace(map, i, list);
            replaced++;
        }
    }
    if (replaced == 0)
        return;

    g_autofree char *message = describe_recomputing(replaced);
    dp_edit_list_apply(list, message);
}
