#include "app/state/document/history.h"
#include "app/state/signals.h"

/* Removed trajectories stay in memory for as long as their step is remembered. */
enum {
    MAX_STEPS = 200
};

/* Applying a step turns it into the step that takes it back. */
typedef struct {
    DpMap *map;
    guint count;
    DpEdit edits[];
} Step;

struct _DpHistory {
    GObject parent_instance;
    Engine *engine;
    GQueue undo, redo; /* Step, the next first */
};

G_DEFINE_FINAL_TYPE(DpHistory, dp_history, G_TYPE_OBJECT)

static guint applying_signal, changed_signal;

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

static void forget(DpHistory *self)
{
    g_queue_clear_full(&self->undo, step_free);
    g_queue_clear_full(&self->redo, step_free);
}

static void finalize(GObject *object)
{
    forget(DP_HISTORY(object));
    G_OBJECT_CLASS(dp_history_parent_class)->finalize(object);
}

static void dp_history_class_init(DpHistoryClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
    changed_signal = dp_signal_new(klass, "changed");
    applying_signal = g_signal_new("applying", DP_TYPE_HISTORY, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                   NULL, G_TYPE_NONE, 1, DP_TYPE_MAP);
}

static void dp_history_init(DpHistory *self)
{
}

DpHistory *dp_history_new(Engine *engine)
{
    DpHistory *self = g_object_new(DP_TYPE_HISTORY, NULL);
    self->engine = engine;
    return self;
}

/* Returns the edit that takes this one back. */
static DpEdit apply_edit(DpHistory *self, DpEdit edit)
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

static void apply_step(DpHistory *self, Step *step, GQueue *keep_in)
{
    g_signal_emit(self, applying_signal, 0, step->map);
    g_autofree DpEdit *edits = g_memdup2(step->edits, step->count * sizeof *edits);
    for (guint i = 0; i < step->count; i++)
        step->edits[step->count - 1 - i] = apply_edit(self, edits[i]);

    g_queue_push_head(keep_in, step);
    if (keep_in->length > MAX_STEPS)
        step_free(g_queue_pop_tail(keep_in));
    g_signal_emit(self, changed_signal, 0);
}

void dp_history_do(DpHistory *self, DpMap *map, const DpEdit *edits, guint count)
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
    g_queue_clear_full(&self->redo, step_free);
    apply_step(self, step, &self->undo);
}

gboolean dp_history_can_undo(DpHistory *self)
{
    return self->undo.length > 0;
}

gboolean dp_history_can_redo(DpHistory *self)
{
    return self->redo.length > 0;
}

void dp_history_undo(DpHistory *self)
{
    if (dp_history_can_undo(self))
        apply_step(self, g_queue_pop_head(&self->undo), &self->redo);
}

void dp_history_redo(DpHistory *self)
{
    if (dp_history_can_redo(self))
        apply_step(self, g_queue_pop_head(&self->redo), &self->undo);
}

void dp_history_clear(DpHistory *self)
{
    forget(self);
    g_signal_emit(self, changed_signal, 0);
}
