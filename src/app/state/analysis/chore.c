#include "app/state/analysis/chore.h"
#include "app/state/signals.h"

#include <glib/gi18n.h>

/* Follows one part after another. */
typedef struct {
    DpChore *chore;
    EngineJob *job;
    guint part;
    double progress;
} Hand;

struct _DpChore {
    GObject parent_instance;
    Engine *engine;
    const DpChoreKind *kind;
    gpointer owner;

    Hand *hands;
    guint hand_count;
    guint parts, begun;
};

G_DEFINE_FINAL_TYPE(DpChore, dp_chore, G_TYPE_OBJECT)

static guint changed_signal, cancelled_signal;

static void drop_jobs(DpChore *self)
{
    for (guint i = 0; i < self->hand_count; i++)
        g_clear_pointer(&self->hands[i].job, engine_job_cancel);
    self->parts = self->begun = 0;
}

static void finalize(GObject *object)
{
    drop_jobs(DP_CHORE(object));
    g_free(DP_CHORE(object)->hands);
    G_OBJECT_CLASS(dp_chore_parent_class)->finalize(object);
}

static void dp_chore_class_init(DpChoreClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
    changed_signal = dp_signal_new(klass, "changed");
    cancelled_signal = dp_signal_new(klass, "cancelled");
}

static void dp_chore_init(DpChore *self)
{
}

DpChore *dp_chore_new(Engine *engine, const DpChoreKind *kind, gpointer owner)
{
    DpChore *self = g_object_new(DP_TYPE_CHORE, NULL);
    self->engine = engine;
    self->kind = kind;
    self->owner = owner;
    self->hand_count = engine_thread_count(engine);
    self->hands = g_new0(Hand, self->hand_count);
    return self;
}

static void employ_idle_hands(DpChore *self);

static void on_report(gpointer data, gboolean finished, gpointer user_data)
{
    Hand *hand = user_data;
    DpChore *self = hand->chore;
    hand->progress = self->kind->progress ? self->kind->progress(data) : 0;
    if (finished)
        hand->job = NULL;
    self->kind->report(self->owner, hand->part, data, finished);
    employ_idle_hands(self);
}

static void employ_idle_hands(DpChore *self)
{
    for (guint i = 0; i < self->hand_count; i++) {
        Hand *hand = &self->hands[i];
        while (!hand->job && self->begun < self->parts) {
            *hand = (Hand){.chore = self, .part = self->begun++};
            EngineTask task = {
                .slice = self->kind->work,
                .report = on_report,
                .data = self->kind->begin(self->owner, hand->part),
                .free_data = self->kind->free,
                .priority = self->kind->priority,
                .user_data = hand,
            };
            if (task.data)
                hand->job = engine_submit_task(self->engine, &task);
        }
    }
    g_signal_emit(self, changed_signal, 0);
}

void dp_chore_start(DpChore *self, guint parts)
{
    drop_jobs(self);
    self->parts = parts;
    employ_idle_hands(self);
}

void dp_chore_stop(DpChore *self)
{
    if (dp_chore_is_busy(self))
        dp_chore_start(self, 0);
}

void dp_chore_cancel(DpChore *self)
{
    dp_chore_stop(self);
    g_signal_emit(self, cancelled_signal, 0);
}

const char *dp_chore_get_title(DpChore *self)
{
    return _(self->kind->title);
}

gboolean dp_chore_is_busy(DpChore *self)
{
    for (guint i = 0; i < self->hand_count; i++) {
        if (self->hands[i].job)
            return TRUE;
    }
    return FALSE;
}

double dp_chore_get_progress(DpChore *self)
{
    double done = self->begun;
    for (guint i = 0; i < self->hand_count; i++) {
        if (self->hands[i].job)
            done -= 1 - self->hands[i].progress;
    }
    return self->parts > 0 ? done / self->parts : 1;
}
