#include "app/state/analysis/analysis-private.h"
#include "app/state/signals.h"
#include "base/number.h"

static const AnalysisPart *const PARTS[DP_CHORE_COUNT] = {
    [DP_CHORE_SEARCH] = &PART_SEARCH,       [DP_CHORE_BRANCH] = &PART_BRANCH,
    [DP_CHORE_POLISH] = &PART_POLISH,       [DP_CHORE_MANIFOLDS] = &PART_MANIFOLDS,
    [DP_CHORE_EXPONENTS] = &PART_EXPONENTS, [DP_CHORE_HEAT] = &PART_HEAT,
    [DP_CHORE_SHARES] = &PART_SHARES,
};

G_DEFINE_FINAL_TYPE(DpAnalysis, dp_analysis, G_TYPE_OBJECT)

static guint changed_signal;

DpChore *dp_analysis_get_chore(DpAnalysis *self, DpChoreId id)
{
    return self->chores[id];
}

DpMap *dp_analysis_map(DpAnalysis *self)
{
    return dp_selection_get_map(self->selection);
}

DpNotes *dp_analysis_notes(DpAnalysis *self)
{
    return dp_document_get_notes(dp_selection_get_document(self->selection));
}

char *dp_analysis_model_key(const char *prefix, const Model *model)
{
    const double values[] = {model->mass1,   model->mass2,   model->length1,
                             model->length2, model->gravity, model->section};
    GString *key = g_string_new(prefix);
    for (size_t i = 0; i < G_N_ELEMENTS(values); i++) {
        char text[NUMBER_TEXT_SIZE];
        number_format(values[i], text);
        g_string_append_printf(key, " %s", text);
    }
    return g_string_free(key, FALSE);
}

void dp_analysis_announce(DpAnalysis *self, gboolean picture)
{
    g_signal_emit(self, changed_signal, 0);
    if (picture)
        g_signal_emit_by_name(self, "redraw");
}

static gboolean update(gpointer data)
{
    DpAnalysis *self = data;
    self->update_source = 0;
    for (size_t i = 0; i < DP_CHORE_COUNT; i++) {
        if (PARTS[i]->update)
            PARTS[i]->update(self);
    }
    dp_analysis_announce(self, FALSE);
    return G_SOURCE_REMOVE;
}

void dp_analysis_queue_update(DpAnalysis *self)
{
    if (!self->update_source)
        self->update_source = g_idle_add_full(G_PRIORITY_DEFAULT, update, self, NULL);
}

static void on_other_map(DpAnalysis *self)
{
    dp_chore_stop(self->chores[DP_CHORE_SEARCH]);
    g_signal_group_set_target(self->map_signals, dp_analysis_map(self));
    dp_analysis_queue_update(self);
}

void dp_analysis_draw(DpAnalysis *self, Scene *scene)
{
    for (size_t i = DP_CHORE_COUNT; i-- > 0;) { /* the orbits' marks end up on top */
        if (PARTS[i]->decorate)
            PARTS[i]->decorate(self, scene);
    }
}

gboolean dp_analysis_get_switch(DpAnalysis *self, const char *name)
{
    return dp_notes_get(dp_analysis_notes(self), name) != NULL;
}

void dp_analysis_set_switch(DpAnalysis *self, const char *name, gboolean on)
{
    dp_notes_set(dp_analysis_notes(self), name, on ? "true" : NULL);
    dp_analysis_announce(self, TRUE);
}

static void switch_exponents_off(DpAnalysis *self)
{
    dp_analysis_set_switch(self, DP_MEASURE_CHAOS, FALSE);
    dp_analysis_set_switch(self, DP_COLOR_BY_CHAOS, FALSE);
}

static void switch_manifolds_off(DpAnalysis *self)
{
    if (self->unfolding)
        dp_notes_set(dp_trajectory_get_notes(self->unfolding), MANIFOLDS_KEY, NULL);
    g_clear_object(&self->unfolding);
    dp_analysis_announce(self, TRUE);
}

gboolean dp_analysis_take_click(DpAnalysis *self, const PendulumPoint *point)
{
    if (!self->aiming)
        return FALSE;
    dp_analysis_find_orbit(self, *point, 0);
    return TRUE;
}

/* Another atlas has its own notes, though their keys may be the same. */
static void forget_all(DpAnalysis *self)
{
    for (size_t i = 0; i < DP_CHORE_COUNT; i++)
        dp_chore_stop(self->chores[i]);
    self->aiming = self->has_followed = FALSE;
    g_array_set_size(self->branch, 0);
    g_clear_object(&self->unfolding);
    g_ptr_array_set_size(self->unmeasured, 0);
    g_clear_pointer(&self->heat, g_free);
    g_clear_pointer(&self->heat_key, g_free);
}

/* Others may hold a chore for longer than the selection's engine lasts. */
static void finalize(GObject *object)
{
    DpAnalysis *self = DP_ANALYSIS(object);
    forget_all(self);
    for (size_t i = 0; i < DP_CHORE_COUNT; i++)
        g_object_unref(self->chores[i]);
    g_clear_handle_id(&self->update_source, g_source_remove);
    g_object_unref(self->map_signals);
    g_array_unref(self->branch);
    g_ptr_array_unref(self->unmeasured);
    g_array_unref(self->heat_order);
    g_object_unref(self->selection);
    G_OBJECT_CLASS(dp_analysis_parent_class)->finalize(object);
}

static void dp_analysis_class_init(DpAnalysisClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
    changed_signal = dp_signal_new(klass, "changed");
    dp_signal_new(klass, "redraw");
}

static void dp_analysis_init(DpAnalysis *self)
{
    self->branch = g_array_new(FALSE, FALSE, sizeof(BranchStep));
    self->unmeasured = g_ptr_array_new_with_free_func(g_object_unref);
    self->heat_order = g_array_new(FALSE, FALSE, sizeof(guint));
    self->map_signals = g_signal_group_new(DP_TYPE_MAP);
    g_signal_group_connect_swapped(self->map_signals, "items-changed",
                                   G_CALLBACK(dp_analysis_queue_update), self);
    g_signal_group_connect_swapped(self->map_signals, "zoomed",
                                   G_CALLBACK(dp_analysis_queue_update), self);
}

DpAnalysis *dp_analysis_new(DpSelection *selection, DpNotifier *notifier)
{
    DpAnalysis *self = g_object_new(DP_TYPE_ANALYSIS, NULL);
    self->selection = g_object_ref(selection);
    self->notifier = notifier;
    for (size_t i = 0; i < DP_CHORE_COUNT; i++)
        self->chores[i] = dp_chore_new(dp_document_get_engine(dp_selection_get_document(selection)),
                                       PARTS[i]->chore, self);

    dp_observe(self->chores[DP_CHORE_EXPONENTS], "cancelled", switch_exponents_off, self);
    dp_observe(self->chores[DP_CHORE_MANIFOLDS], "cancelled", switch_manifolds_off, self);
    dp_observe(dp_selection_get_document(selection), "cleared", forget_all, self);
    dp_observe(selection, "notify::map", on_other_map, self);
    dp_observe(selection, "notify::trajectory", dp_analysis_queue_update, self);
    dp_observe(dp_analysis_notes(self), "changed", dp_analysis_queue_update, self);
    on_other_map(self);
    return self;
}
