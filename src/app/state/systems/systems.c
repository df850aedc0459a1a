#include "app/state/systems/systems.h"
#include "app/state/signals.h"

enum {
    FLUSH_DELAY_MS = 400 /* so that a drag does not write at every move */
};

struct _DpSystems {
    GObject parent_instance;
    DpSession *session;
    GSettings *settings;
    guint flusher;
    DpPlayer *players[DP_SYSTEM_COUNT];
    DpSystem shown;
};

G_DEFINE_FINAL_TYPE(DpSystems, dp_systems, G_TYPE_OBJECT)

static guint switched_signal, changed_signal, edited_signal;

const char *dp_system_name(DpSystem system)
{
    static const char *const names[DP_SYSTEM_COUNT] = {"double", "simple", "spherical"};
    return names[system];
}

DpSession *dp_systems_get_session(DpSystems *self)
{
    return self->session;
}

DpSimple *dp_systems_get_simple(DpSystems *self)
{
    return DP_SIMPLE(self->players[DP_SYSTEM_SIMPLE]);
}

DpSpherical *dp_systems_get_spherical(DpSystems *self)
{
    return DP_SPHERICAL(self->players[DP_SYSTEM_SPHERICAL]);
}

DpSystem dp_systems_get_shown(DpSystems *self)
{
    return self->shown;
}

DpPlayer *dp_systems_get_player(DpSystems *self)
{
    return self->players[self->shown];
}

static void announce(DpSystems *self)
{
    g_signal_emit(self, changed_signal, 0);
}

static void show(DpSystems *self, DpSystem system)
{
    if (system == self->shown)
        return;
    dp_player_stop(dp_systems_get_player(self));
    self->shown = system;
    g_settings_set_enum(self->settings, "system", (int)system);
    g_signal_emit(self, switched_signal, 0);
    announce(self);
}

gboolean dp_systems_show(DpSystems *self, const char *name)
{
    for (DpSystem system = 0; system < DP_SYSTEM_COUNT; system++) {
        if (g_str_equal(name, dp_system_name(system))) {
            show(self, system);
            return TRUE;
        }
    }
    return FALSE;
}

void dp_systems_toggle(DpSystems *self)
{
    if (self->shown == DP_SYSTEM_DOUBLE)
        dp_session_toggle(self->session);
    else
        dp_chain_player_toggle(DP_CHAIN_PLAYER(dp_systems_get_player(self)));
}

gboolean dp_systems_can_undo(DpSystems *self, DpUndoDirection direction)
{
    if (self->shown != DP_SYSTEM_DOUBLE)
        return dp_chain_player_can_undo(DP_CHAIN_PLAYER(dp_systems_get_player(self)), direction);
    DpHistory *history = dp_session_get_history(self->session);
    return direction == DP_UNDO ? dp_history_can_undo(history) : dp_history_can_redo(history);
}

void dp_systems_undo(DpSystems *self, DpUndoDirection direction)
{
    if (self->shown != DP_SYSTEM_DOUBLE)
        dp_chain_player_undo(DP_CHAIN_PLAYER(dp_systems_get_player(self)), direction);
    else if (direction == DP_UNDO)
        dp_history_undo(dp_session_get_history(self->session));
    else
        dp_history_redo(dp_session_get_history(self->session));
}

/* Nothing moves out of sight. */
static void on_player_changed(DpSystems *self, GParamSpec *property, DpPlayer *player)
{
    for (DpSystem system = 0; system < DP_SYSTEM_COUNT; system++) {
        if (self->players[system] == player && dp_player_get_playing(player))
            show(self, system);
    }
    announce(self);
}

static void on_edited(DpSystems *self)
{
    g_signal_emit(self, edited_signal, 0);
    announce(self);
}

void dp_systems_flush(DpSystems *self)
{
    g_clear_handle_id(&self->flusher, g_source_remove);
    g_settings_apply(self->settings);
}

static gboolean on_flush_due(gpointer self)
{
    dp_systems_flush(self);
    return G_SOURCE_REMOVE;
}

static void flush_soon(DpSystems *self)
{
    if (!self->flusher && g_settings_get_has_unapplied(self->settings))
        self->flusher = g_timeout_add(FLUSH_DELAY_MS, on_flush_due, self);
}

static void finalize(GObject *object)
{
    DpSystems *self = DP_SYSTEMS(object);
    dp_systems_flush(self);
    for (DpSystem system = 0; system < DP_SYSTEM_COUNT; system++)
        g_object_unref(self->players[system]);
    g_object_unref(self->settings);
    g_object_unref(self->session);
    G_OBJECT_CLASS(dp_systems_parent_class)->finalize(object);
}

static void dp_systems_class_init(DpSystemsClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
    switched_signal = dp_signal_new(klass, "switched");
    changed_signal = dp_signal_new(klass, "changed");
    edited_signal = dp_signal_new(klass, "edited");
}

static void dp_systems_init(DpSystems *self)
{
}

DpSystems *dp_systems_new(DpSession *session)
{
    DpSystems *self = g_object_new(DP_TYPE_SYSTEMS, NULL);
    self->session = g_object_ref(session);
    self->settings = g_settings_get_child(dp_session_get_settings(session), "systems");
    g_settings_delay(self->settings);
    self->shown = g_settings_get_enum(self->settings, "system");
    self->players[DP_SYSTEM_DOUBLE] = DP_PLAYER(g_object_ref(dp_session_get_playback(session)));
    self->players[DP_SYSTEM_SIMPLE] = DP_PLAYER(dp_simple_new(session, self->settings));
    self->players[DP_SYSTEM_SPHERICAL] = DP_PLAYER(dp_spherical_new(session, self->settings));

    for (DpSystem system = 0; system < DP_SYSTEM_COUNT; system++)
        dp_observe(self->players[system], "notify", on_player_changed, self);
    dp_observe(dp_session_get_history(session), "changed", on_edited, self);
    dp_observe(dp_systems_get_simple(self), "changed", on_edited, self);
    dp_observe(dp_systems_get_spherical(self), "changed", on_edited, self);
    g_signal_connect(self, "changed", G_CALLBACK(flush_soon), NULL);
    return self;
}
