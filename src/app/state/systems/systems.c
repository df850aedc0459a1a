#include "app/state/systems/systems.h"
#include "app/state/actions.h"
#include "app/state/signals.h"

#include <glib/gi18n.h>

enum {
    FLUSH_DELAY_MS = 400 /* so that a drag does not write at every move */
};

struct _DpSystems {
    GObject parent_instance;
    DpSelection *selection;
    DpNotifier *notifier;
    GActionMap *actions;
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
    dp_selection_set_active(self->selection, system == DP_SYSTEM_DOUBLE);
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
        dp_selection_toggle(self->selection);
    else
        dp_chain_player_toggle(DP_CHAIN_PLAYER(dp_systems_get_player(self)));
}

gboolean dp_systems_can_undo(DpSystems *self, DpUndoDirection direction)
{
    if (self->shown != DP_SYSTEM_DOUBLE)
        return dp_chain_player_can_undo(DP_CHAIN_PLAYER(dp_systems_get_player(self)), direction);
    DpHistory *history = dp_document_get_history(dp_selection_get_document(self->selection));
    return direction == DP_UNDO ? dp_history_can_undo(history) : dp_history_can_redo(history);
}

void dp_systems_undo(DpSystems *self, DpUndoDirection direction)
{
    if (self->shown != DP_SYSTEM_DOUBLE)
        dp_chain_player_undo(DP_CHAIN_PLAYER(dp_systems_get_player(self)), direction);
    else if (direction == DP_UNDO)
        dp_history_undo(dp_document_get_history(dp_selection_get_document(self->selection)));
    else
        dp_history_redo(dp_document_get_history(dp_selection_get_document(self->selection)));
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
    g_clear_object(&self->actions);
    g_object_unref(self->settings);
    g_object_unref(self->selection);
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

DpSystems *dp_systems_new(DpSelection *selection, GSettings *settings, DpNotifier *notifier)
{
    DpSystems *self = g_object_new(DP_TYPE_SYSTEMS, NULL);
    self->selection = g_object_ref(selection);
    self->notifier = notifier;
    self->settings = g_settings_get_child(settings, "systems");
    g_settings_delay(self->settings);
    self->shown = g_settings_get_enum(self->settings, "system");
    dp_selection_set_active(selection, self->shown == DP_SYSTEM_DOUBLE);
    self->players[DP_SYSTEM_DOUBLE] = DP_PLAYER(g_object_ref(dp_selection_get_playback(selection)));
    self->players[DP_SYSTEM_SIMPLE] = DP_PLAYER(
        dp_simple_new(dp_selection_get_document(selection), settings, notifier, self->settings));
    self->players[DP_SYSTEM_SPHERICAL] = DP_PLAYER(
        dp_spherical_new(dp_selection_get_document(selection), settings, notifier, self->settings));

    for (DpSystem system = 0; system < DP_SYSTEM_COUNT; system++)
        dp_observe(self->players[system], "notify", on_player_changed, self);
    dp_observe(dp_document_get_history(dp_selection_get_document(selection)), "changed", on_edited,
               self);
    dp_observe(dp_systems_get_simple(self), "changed", on_edited, self);
    dp_observe(dp_systems_get_spherical(self), "changed", on_edited, self);
    g_signal_connect(self, "changed", G_CALLBACK(flush_soon), NULL);
    return self;
}

static const char *const PRESETS[] = {"planar", "conical", "chaotic", [DP_PRESET_NONE] = ""};

static void play(GSimpleAction *action, GVariant *parameter, gpointer systems)
{
    dp_systems_toggle(systems);
}

static void reset(GSimpleAction *action, GVariant *parameter, gpointer systems)
{
    dp_player_rewind(dp_systems_get_player(systems));
}

static void faster(GSimpleAction *action, GVariant *parameter, gpointer systems)
{
    dp_player_shift_speed(dp_systems_get_player(systems), 1);
}

static void slower(GSimpleAction *action, GVariant *parameter, gpointer systems)
{
    dp_player_shift_speed(dp_systems_get_player(systems), -1);
}

static void undo(GSimpleAction *action, GVariant *parameter, gpointer systems)
{
    dp_systems_undo(systems, DP_UNDO);
}

static void redo(GSimpleAction *action, GVariant *parameter, gpointer systems)
{
    dp_systems_undo(systems, DP_REDO);
}

static void remove_selected(GSimpleAction *action, GVariant *parameter, gpointer systems)
{
    DpSelection *selection = DP_SYSTEMS(systems)->selection;
    DpSimple *simple = dp_systems_get_simple(systems);
    if (dp_systems_get_shown(systems) == DP_SYSTEM_SIMPLE)
        dp_simple_remove(simple, dp_simple_get_selected(simple));
    else
        dp_document_remove(dp_selection_get_document(selection), dp_selection_get_map(selection),
                           dp_selection_get_trajectory(selection));
}

static void clear_map(GSimpleAction *action, GVariant *parameter, gpointer systems)
{
    DpSelection *selection = DP_SYSTEMS(systems)->selection;
    if (dp_systems_get_shown(systems) == DP_SYSTEM_SIMPLE)
        dp_simple_clear(dp_systems_get_simple(systems));
    else
        dp_document_clear_map(dp_selection_get_document(selection),
                              dp_selection_get_map(selection));
}

static void choose_system(GSimpleAction *action, GVariant *value, gpointer systems)
{
    const char *name = g_variant_get_string(value, NULL);
    if (!dp_systems_show(systems, name))
        dp_notify(DP_SYSTEMS(systems)->notifier,
                  _("There is no pendulum “%s”, only double, simple and spherical"), name);
}

static void choose_preset(GSimpleAction *action, GVariant *value, gpointer systems)
{
    DpNotifier *notifier = DP_SYSTEMS(systems)->notifier;
    const char *name = g_variant_get_string(value, NULL);
    DpPreset preset = 0;
    while (preset < DP_PRESET_NONE && !g_str_equal(name, PRESETS[preset]))
        preset++;

    g_autoptr(GError) error = NULL;
    if (preset == DP_PRESET_NONE)
        dp_notify(notifier, _("There is no preset “%s”, only planar, conical and chaotic"), name);
    else if (dp_spherical_set_preset(dp_systems_get_spherical(systems), preset, &error))
        dp_systems_toggle(systems);
    else
        dp_notify(notifier, _("Nothing started: %s"), error->message);
}

static const GActionEntry ENTRIES[] = {
    {"play", play},
    {"reset", reset},
    {"faster", faster},
    {"slower", slower},
    {"undo", undo},
    {"redo", redo},
    {"remove", remove_selected},
    {"clear-map", clear_map},
    {"system", NULL, "s", "''", choose_system},
    {"preset", NULL, "s", "''", choose_preset},
};

static void update_enabled(DpSystems *systems)
{
    GActionMap *map = systems->actions;
    DpSelection *selection = DP_SYSTEMS(systems)->selection;
    DpSimple *simple = dp_systems_get_simple(systems);
    DpSystem shown = dp_systems_get_shown(systems);
    gboolean has_selection[DP_SYSTEM_COUNT] = {dp_selection_get_trajectory(selection) != NULL,
                                               dp_simple_get_selected(simple) != DP_NO_CURVE};
    gboolean has_curves[DP_SYSTEM_COUNT] = {dp_map_get_size(dp_selection_get_map(selection)) > 0,
                                            dp_simple_count_curves(simple) > 0};

    dp_action_enable(map, "reset", shown != DP_SYSTEM_DOUBLE || has_selection[shown]);
    dp_action_enable(map, "faster", dp_player_can_shift_speed(dp_systems_get_player(systems), 1));
    dp_action_enable(map, "slower", dp_player_can_shift_speed(dp_systems_get_player(systems), -1));
    dp_action_enable(map, "undo", dp_systems_can_undo(systems, DP_UNDO));
    dp_action_enable(map, "redo", dp_systems_can_undo(systems, DP_REDO));
    dp_action_enable(map, "remove", has_selection[shown]);
    dp_action_enable(map, "clear-map", has_curves[shown]);
    dp_action_enable(map, "preset", shown == DP_SYSTEM_SPHERICAL);

    DpPreset preset = dp_spherical_get_preset(dp_systems_get_spherical(systems));
    dp_action_set_state(map, "system", g_variant_new_string(dp_system_name(shown)));
    dp_action_set_state(map, "preset", g_variant_new_string(PRESETS[preset]));
}

void dp_systems_add_actions(DpSystems *self, GActionMap *window)
{
    self->actions = dp_actions_new(window, ENTRIES, G_N_ELEMENTS(ENTRIES), self);
    g_signal_connect(self, "changed", G_CALLBACK(update_enabled), NULL);
    dp_observe(self->selection, "notify", update_enabled, self);
    dp_observe(dp_document_get_maps(dp_selection_get_document(self->selection)), "items-changed",
               update_enabled, self);
    update_enabled(self);
}
