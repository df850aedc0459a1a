#include "app/state/systems/setup.h"
#include "app/state/signals.h"

#include <glib/gi18n.h>

enum {
    SAMPLES_PER_SECOND = 90, /* of the trail */
    MAX_UNDO_STEPS = 500,
};

typedef struct {
    GSettings *settings;
    DpNotifier *notifier;
    DpPlayer *player;
    DpHistory *history; /* its steps are earlier and later values */
    GVariant *value;    /* as last committed */
} DpSetupPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE(DpSetup, dp_setup, G_TYPE_OBJECT)

static guint changed_signal;

static DpSetupPrivate *get_private(gpointer self)
{
    return dp_setup_get_instance_private(self);
}

DpPlayer *dp_setup_get_player(gpointer self)
{
    return get_private(self)->player;
}

DpHistory *dp_setup_get_history(gpointer self)
{
    return get_private(self)->history;
}

DpNotifier *dp_setup_get_notifier(gpointer self)
{
    return get_private(self)->notifier;
}

/* Takes `value`, and returns the one before. */
static GVariant *store(DpSetup *self, GVariant *value)
{
    GVariant *before = get_private(self)->value;
    get_private(self)->value = value;
    g_settings_set_value(get_private(self)->settings, DP_SETUP_GET_CLASS(self)->settings_key,
                         value);
    g_signal_emit(self, changed_signal, 0);
    return before;
}

void dp_setup_commit(gpointer self, gboolean new_step)
{
    GVariant *value = g_variant_ref_sink(DP_SETUP_GET_CLASS(self)->save(self));
    g_autoptr(GVariant) before = store(self, value);
    if (new_step && !g_variant_equal(before, value))
        dp_history_add(get_private(self)->history, g_steal_pointer(&before));
}

void dp_setup_merge_steps(gpointer self)
{
    dp_history_drop_latest(get_private(self)->history);
}

static gpointer apply_step(gpointer self, gpointer value)
{
    DP_SETUP_GET_CLASS(self)->load(self, value);
    return store(self, value);
}

static void on_start_requested(DpSetup *self)
{
    if (dp_player_get_frame(get_private(self)->player)->energy == 0) {
        dp_notify(get_private(self)->notifier, _("The pendulum is at rest. Drag a bob first."));
        return;
    }
    if (DP_SETUP_GET_CLASS(self)->starting)
        DP_SETUP_GET_CLASS(self)->starting(self);
    dp_player_play(get_private(self)->player);
}

static void finalize(GObject *object)
{
    DpSetupPrivate *private = get_private(object);
    g_variant_unref(private->value);
    g_object_unref(private->history);
    g_object_unref(private->player);
    g_object_unref(private->notifier);
    g_object_unref(private->settings);
    G_OBJECT_CLASS(dp_setup_parent_class)->finalize(object);
}

static void dp_setup_class_init(DpSetupClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
    changed_signal = dp_signal_new(klass, "changed");
}

static void dp_setup_init(DpSetup *self)
{
    get_private(self)->history =
        dp_history_new(MAX_UNDO_STEPS, apply_step, (GDestroyNotify)g_variant_unref, self);
}

gpointer dp_setup_new(GType type, Engine *engine, GSettings *settings, DpNotifier *notifier)
{
    DpSetup *self = g_object_new(type, NULL);
    DpSetupPrivate *private = get_private(self);
    private->settings = g_object_ref(settings);
    private->notifier = g_object_ref(notifier);
    private->player = dp_player_new(engine, SAMPLES_PER_SECOND);
    dp_observe(private->player, "start-requested", on_start_requested, self);

    DpSetupClass *klass = DP_SETUP_GET_CLASS(self);
    g_autoptr(GVariant) stored = g_settings_get_value(settings, klass->settings_key);
    g_autoptr(GVariant) fallback = g_settings_get_default_value(settings, klass->settings_key);
    if (!klass->load(self, stored))
        klass->load(self, fallback);
    private->value = g_variant_ref_sink(klass->save(self));
    return self;
}
