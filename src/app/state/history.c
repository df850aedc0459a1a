#include "app/state/history.h"
#include "app/state/signals.h"

struct _DpHistory {
    GObject parent_instance;
    guint limit;
    DpApplyStep apply;
    GDestroyNotify free_step;
    gpointer owner;
    GQueue undo, redo; /* the next step first */
};

G_DEFINE_FINAL_TYPE(DpHistory, dp_history, G_TYPE_OBJECT)

static guint changed_signal;

static void push(DpHistory *self, GQueue *queue, gpointer step)
{
    g_queue_push_head(queue, step);
    if (queue->length > self->limit)
        self->free_step(g_queue_pop_tail(queue));
    g_signal_emit(self, changed_signal, 0);
}

void dp_history_add(DpHistory *self, gpointer step)
{
    g_queue_clear_full(&self->redo, self->free_step);
    push(self, &self->undo, step);
}

void dp_history_drop_latest(DpHistory *self)
{
    if (self->undo.length > 1)
        self->free_step(g_queue_pop_head(&self->undo));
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
        push(self, &self->redo, self->apply(self->owner, g_queue_pop_head(&self->undo)));
}

void dp_history_redo(DpHistory *self)
{
    if (dp_history_can_redo(self))
        push(self, &self->undo, self->apply(self->owner, g_queue_pop_head(&self->redo)));
}

static void forget(DpHistory *self)
{
    g_queue_clear_full(&self->undo, self->free_step);
    g_queue_clear_full(&self->redo, self->free_step);
}

void dp_history_clear(DpHistory *self)
{
    forget(self);
    g_signal_emit(self, changed_signal, 0);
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
}

static void dp_history_init(DpHistory *self)
{
}

DpHistory *dp_history_new(guint limit, DpApplyStep apply, GDestroyNotify free_step, gpointer owner)
{
    DpHistory *self = g_object_new(DP_TYPE_HISTORY, NULL);
    self->limit = limit;
    self->apply = apply;
    self->free_step = free_step;
    self->owner = owner;
    return self;
}
