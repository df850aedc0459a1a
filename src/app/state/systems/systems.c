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
    GSettings *settings, *preferences; /* its own, and their parent */
    guint flusher;
    DpSimple *simple;
    DpSpherical *spherical;
    /* Borrowed from those two and the selection. */
    DpPlayer *players[DP_SYSTEM_COUNT];
    DpHistory *histories[DP_SYSTEM_COUNT];
    DpSystem current;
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
    return self->simple;
}

DpSpherical *dp_systems_get_spherical(DpSystems *self)
{
    return self->spherical;
}

DpSystem dp_systems_get_current(DpSystems *self)
{
    return self->current;
}

DpPlayer *dp_systems_get_player(DpSystems *self)
{
    return self->players[self->current];
}

static void emit_changed(DpSystems *self)
{
    g_signal_emit(self, changed_signal, 0);
}

static void set_current(DpSystems *self, DpSystem system)
{
    if (system == self->current)
        return;
    dp_player_stop(dp_systems_get_player(self));
    self->current = system;
    g_settings_set_enum(self->settings, "system", (int)system);
    dp_selection_set_active(self->selection, system == DP_SYSTEM_DOUBLE);
    g_signal_emit(self, switched_signal, 0);
    emit_changed(self);
}

gboolean dp_systems_choose(DpSystems *self, const char *name)
{
    for (DpSystem system = 0; system < DP_SYSTEM_COUNT; system++) {
        if (g_str_equal(name, dp_system_name(system))) {
            set_current(self, system);
            return TRUE;
        }
    }
    return FALSE;
}

DpHistory *dp_systems_get_history(DpSystems *self)
{
    return self->histories[self->current];
}

/* Nothing moves out of sight. */
static void on_player_changed(DpSystems *self, GParamSpec *property, DpPlayer *player)
{
    for (DpSystem system = 0; system < DP_SYSTEM_COUNT; system++) {
        if (self->players[system] == player && dp_player_get_playing(player))
            set_current(self, system);
    }
    emit_changed(self);
}

static void follow_units(DpSystems *self)
{
    for (DpSystem system = 0; system < DP_SYSTEM_COUNT; system++)
        dp_player_set_real_time(self->players[system],
                                g_settings_get_boolean(self->preferences, "si-units"));
}

static void on_edited(DpSystems *self)
{
    g_signal_emit(self, edited_signal, 0);
    emit_changed(self);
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
    /* Views may hold a player for longer than the engine lasts. */
    dp_player_stop(dp_systems_get_player(self));
    g_object_unref(self->simple);
    g_object_unref(self->spherical);
    g_clear_object(&self->actions);
    g_object_unref(self->settings);
    g_object_unref(self->preferences);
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

static void add_setup(DpSystems *self, DpSystem system, gpointer setup)
{
    self->players[system] = dp_setup_get_player(setup);
    self->histories[system] = dp_setup_get_history(setup);
    dp_observe(setup, "changed", on_edited, self);
}

DpSystems *dp_systems_new(DpSelection *selection, GSettings *settings, DpNotifier *notifier)
{
    DpSystems *self = g_object_new(DP_TYPE_SYSTEMS, NULL);
    self->selection = g_object_ref(selection);
    self->notifier = notifier;
    self->settings = g_settings_get_child(settings, "systems");
    g_settings_delay(self->settings);
    self->current = g_settings_get_enum(self->settings, "system");
    dp_selection_set_active(selection, self->current == DP_SYSTEM_DOUBLE);

    DpDocument *document = dp_selection_get_document(selection);
    Engine *engine = dp_document_get_engine(document);
    self->players[DP_SYSTEM_DOUBLE] = dp_selection_get_player(selection);
    self->histories[DP_SYSTEM_DOUBLE] = dp_document_get_history(document);
    self->simple = dp_simple_new(engine, self->settings, notifier);
    self->spherical = dp_spherical_new(engine, self->settings, notifier);
    add_setup(self, DP_SYSTEM_SIMPLE, self->simple);
    add_setup(self, DP_SYSTEM_SPHERICAL, self->spherical);

    for (DpSystem system = 0; system < DP_SYSTEM_COUNT; system++) {
        dp_observe(self->players[system], "notify", on_player_changed, self);
        dp_observe(self->histories[system], "changed", on_edited, self);
    }
    g_signal_connect(self, "changed", G_CALLBACK(flush_soon), NULL);
    self->preferences = g_object_ref(settings);
    dp_observe(settings, "changed::si-units", follow_units, self);
    follow_units(self);
    return self;
}

static const char *const PRESETS[] = {"planar", "conical", "chaotic", [PRESET_NONE] = ""};

static void play(GSimpleAction *action, GVariant *parameter, gpointer systems)
{
    dp_player_toggle(dp_systems_get_player(systems));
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
    dp_history_undo(dp_systems_get_history(systems));
}

static void redo(GSimpleAction *action, GVariant *parameter, gpointer systems)
{
    dp_history_redo(dp_systems_get_history(systems));
}

static void remove_selected(GSimpleAction *action, GVariant *parameter, gpointer systems)
{
    DpSelection *selection = DP_SYSTEMS(systems)->selection;
    DpSimple *simple = dp_systems_get_simple(systems);
    if (dp_systems_get_current(systems) == DP_SYSTEM_SIMPLE)
        dp_simple_remove(simple, dp_simple_get_selected(simple));
    else
        dp_document_remove(dp_selection_get_document(selection), dp_selection_get_map(selection),
                           dp_selection_get_trajectory(selection));
}

static void clear_map(GSimpleAction *action, GVariant *parameter, gpointer systems)
{
    DpSelection *selection = DP_SYSTEMS(systems)->selection;
    if (dp_systems_get_current(systems) == DP_SYSTEM_SIMPLE)
        dp_simple_clear(dp_systems_get_simple(systems));
    else
        dp_document_clear_map(dp_selection_get_document(selection),
                              dp_selection_get_map(selection));
}

static void choose_system(GSimpleAction *action, GVariant *value, gpointer systems)
{
    const char *name = g_variant_get_string(value, NULL);
    if (!dp_systems_choose(systems, name))
        dp_notify(DP_SYSTEMS(systems)->notifier,
                  _("There is no pendulum “%s”, only double, simple and spherical"), name);
}

static void choose_preset(GSimpleAction *action, GVariant *value, gpointer systems)
{
    DpNotifier *notifier = DP_SYSTEMS(systems)->notifier;
    const char *name = g_variant_get_string(value, NULL);
    SphericalPreset preset = 0;
    while (preset < PRESET_NONE && !g_str_equal(name, PRESETS[preset]))
        preset++;

    g_autoptr(GError) error = NULL;
    if (preset == PRESET_NONE)
        dp_notify(notifier, _("There is no preset “%s”, only planar, conical and chaotic"), name);
    else if (dp_spherical_set_preset(dp_systems_get_spherical(systems), preset, &error))
        dp_player_toggle(dp_systems_get_player(systems));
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
    DpSystem current = dp_systems_get_current(systems);
    gboolean has_selection[DP_SYSTEM_COUNT] = {dp_selection_get_trajectory(selection) != NULL,
                                               dp_simple_get_selected(simple) != DP_NO_CURVE};
    gboolean has_curves[DP_SYSTEM_COUNT] = {dp_map_get_size(dp_selection_get_map(selection)) > 0,
                                            dp_simple_count_curves(simple) > 0};

    dp_action_enable(map, "reset",
                     current != DP_SYSTEM_DOUBLE || has_selection[current] ||
                         dp_player_get_damped(dp_selection_get_player(selection)));
    dp_action_enable(map, "faster", dp_player_can_shift_speed(dp_systems_get_player(systems), 1));
    dp_action_enable(map, "slower", dp_player_can_shift_speed(dp_systems_get_player(systems), -1));
    dp_action_enable(map, "undo", dp_history_can_undo(dp_systems_get_history(systems)));
    dp_action_enable(map, "redo", dp_history_can_redo(dp_systems_get_history(systems)));
    dp_action_enable(map, "remove", has_selection[current]);
    dp_action_enable(map, "clear-map", has_curves[current]);
    dp_action_enable(map, "preset", current == DP_SYSTEM_SPHERICAL);

    SphericalPreset preset = dp_spherical_get_preset(dp_systems_get_spherical(systems));
    dp_action_set_state(map, "system", g_variant_new_string(dp_system_name(current)));
    dp_action_set_state(map, "preset", g_variant_new_string(PRESETS[preset]));
}

void dp_systems_add_actions(DpSystems *self, GActionMap *window)
{
    self->actions = dp_actions_new(window, ENTRIES, G_N_ELEMENTS(ENTRIES), self);
    g_signal_connect(self, "changed", G_CALLBACK(update_enabled), NULL);
    dp_observe(self->selection, "notify", update_enabled, self);
    dp_observe(dp_selection_get_player(self->selection), "notify::playing", update_enabled, self);
    dp_observe(dp_document_get_maps(dp_selection_get_document(self->selection)), "items-changed",
               update_enabled, self);
    update_enabled(self);
}
