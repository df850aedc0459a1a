#include "app/state/analysis/analysis.h"
#include "app/state/signals.h"

#include <glib/gi18n.h>

G_DEFINE_ABSTRACT_TYPE(DpAnalysis, dp_analysis, G_TYPE_OBJECT)

static guint changed_signal, redraw_signal, present_signal;

static const DpAnalysisClass *get_class(DpAnalysis *self)
{
    return G_TYPE_INSTANCE_GET_CLASS(self, DP_TYPE_ANALYSIS, DpAnalysisClass);
}

DpMap *dp_analysis_get_map(DpAnalysis *self)
{
    return dp_selection_get_map(self->selection);
}

const char *dp_analysis_get_title(DpAnalysis *self)
{
    return _(get_class(self)->title);
}

void dp_analysis_draw(DpAnalysis *self, Scene *scene)
{
    if (get_class(self)->draw)
        get_class(self)->draw(self, scene);
}

static void update_actions(DpAnalysis *self)
{
    const DpAnalysisClass *klass = get_class(self);
    if (!self->actions)
        return;
    for (int i = 0; i < klass->action_count; i++) {
        const char *name = klass->actions[i].name;
        if (klass->actions[i].change_state == dp_analysis_change_switch)
            dp_action_set_checked(self->actions, name, dp_analysis_get_switch(self, name));
    }
    if (klass->update_actions)
        klass->update_actions(self);
}

void dp_analysis_add_actions(DpAnalysis *self, GActionMap *window)
{
    g_assert(!self->actions);
    const DpAnalysisClass *klass = get_class(self);
    self->actions = dp_actions_new(window, klass->actions, klass->action_count, self);
    update_actions(self);
}

void dp_analysis_changed(DpAnalysis *self, gboolean redraw)
{
    update_actions(self);
    g_signal_emit(self, changed_signal, 0);
    if (redraw)
        g_signal_emit(self, redraw_signal, 0);
}

void dp_analysis_present(DpAnalysis *self)
{
    g_signal_emit(self, present_signal, 0);
}

static gboolean update(gpointer data)
{
    DpAnalysis *self = data;
    self->update_source = 0;
    if (get_class(self)->update)
        get_class(self)->update(self);
    dp_analysis_changed(self, FALSE);
    return G_SOURCE_REMOVE;
}

void dp_analysis_queue_update(DpAnalysis *self)
{
    if (!self->update_source)
        self->update_source = g_idle_add_full(G_PRIORITY_DEFAULT, update, self, NULL);
}

gboolean dp_analysis_get_switch(DpAnalysis *self, const char *name)
{
    return dp_notes_get(self->notes, name) != NULL;
}

void dp_analysis_set_switch(DpAnalysis *self, const char *name, gboolean on)
{
    dp_notes_set(self->notes, name, on ? "true" : NULL);
    dp_analysis_changed(self, TRUE);
}

void dp_analysis_change_switch(GSimpleAction *action, GVariant *state, gpointer self)
{
    if (g_variant_get_boolean(state))
        dp_analysis_present(self);
    dp_analysis_set_switch(self, g_action_get_name(G_ACTION(action)), g_variant_get_boolean(state));
}

static void follow_selection(DpAnalysis *self)
{
    g_signal_group_set_target(self->map_signals, dp_analysis_get_map(self));
    dp_analysis_queue_update(self);
}

/* Another atlas has its own notes, though their keys may be the same. */
static void clear(DpAnalysis *self)
{
    batch_stop(self->batch);
    if (get_class(self)->clear)
        get_class(self)->clear(self);
}

/* Others may hold the batch for longer than the engine lasts. */
static void dispose(GObject *object)
{
    clear((DpAnalysis *)object);
    G_OBJECT_CLASS(dp_analysis_parent_class)->dispose(object);
}

static void finalize(GObject *object)
{
    DpAnalysis *self = (DpAnalysis *)object;
    g_object_unref(self->batch);
    g_clear_handle_id(&self->update_source, g_source_remove);
    g_clear_object(&self->actions);
    g_object_unref(self->map_signals);
    g_object_unref(self->selection);
    G_OBJECT_CLASS(dp_analysis_parent_class)->finalize(object);
}

static void dp_analysis_class_init(DpAnalysisClass *klass)
{
    G_OBJECT_CLASS(klass)->dispose = dispose;
    G_OBJECT_CLASS(klass)->finalize = finalize;
    changed_signal = dp_signal_new(klass, "changed");
    redraw_signal = dp_signal_new(klass, "redraw");
    present_signal = dp_signal_new(klass, "present");
}

static void dp_analysis_init(DpAnalysis *self)
{
    self->map_signals = g_signal_group_new(DP_TYPE_MAP);
    g_signal_group_connect_swapped(self->map_signals, "items-changed",
                                   G_CALLBACK(dp_analysis_queue_update), self);
    g_signal_group_connect_swapped(self->map_signals, "zoomed",
                                   G_CALLBACK(dp_analysis_queue_update), self);
}

gpointer dp_analysis_new(GType type, DpSelection *selection, DpNotifier *notifier)
{
    DpAnalysis *self = g_object_new(type, NULL);
    const DpAnalysisClass *klass = get_class(self);
    DpDocument *document = dp_selection_get_document(selection);
    self->selection = g_object_ref(selection);
    self->notifier = notifier;
    self->notes = dp_document_get_notes(document);
    self->batch = batch_new(dp_document_get_engine(document), &klass->batch,
                            G_STRUCT_MEMBER_P(self, klass->task_offset), klass->priority);

    if (klass->cancelled)
        dp_observe(self->batch, "cancelled", klass->cancelled, self);
    dp_observe(document, "cleared", clear, self);
    dp_observe(selection, "notify", follow_selection, self);
    dp_observe(selection, "notify::active", update_actions, self);
    dp_observe(self->notes, "changed", dp_analysis_queue_update, self);
    follow_selection(self);
    return self;
}
