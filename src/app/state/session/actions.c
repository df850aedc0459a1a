#include "app/state/session/actions.h"
#include "app/state/analysis/orbit-note.h"
#include "app/state/live/filler.h"
#include "app/state/signals.h"

#include <glib/gi18n.h>

static const char *const PREFERENCES[] = {
    "backdrop",          "mirror",     "classic", "degrees", "show-velocity",
    "show-acceleration", "show-trail", "style",
};

/* Whoever adds them, these are out of reach while another pendulum is on show. */
static const char *const DOUBLE_ONLY[] = {
    "energy",        "pose",           "seed",         "more-points",
    "fill",          "new-atlas",      "open-atlas",   "save-copy",
    "export-figure", "export-points",  "copy-picture", "copy-command",
    "find-orbit",    "analysis-panel", "mirror",       "classic",
};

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
    DpSession *session = dp_systems_get_session(systems);
    DpSimple *simple = dp_systems_get_simple(systems);
    if (dp_systems_get_shown(systems) == DP_SYSTEM_SIMPLE)
        dp_simple_remove(simple, dp_simple_get_selected(simple));
    else
        dp_session_remove(session, dp_session_get_selected(session));
}

static void clear_map(GSimpleAction *action, GVariant *parameter, gpointer systems)
{
    if (dp_systems_get_shown(systems) == DP_SYSTEM_SIMPLE)
        dp_simple_clear(dp_systems_get_simple(systems));
    else
        dp_session_clear_map(dp_systems_get_session(systems));
}

static void choose_system(GSimpleAction *action, GVariant *value, gpointer systems)
{
    const char *name = g_variant_get_string(value, NULL);
    if (!dp_systems_show(systems, name))
        dp_session_notify(dp_systems_get_session(systems),
                          _("There is no pendulum “%s”, only double, simple and spherical"), name);
}

static void choose_preset(GSimpleAction *action, GVariant *value, gpointer systems)
{
    DpSession *session = dp_systems_get_session(systems);
    const char *name = g_variant_get_string(value, NULL);
    DpPreset preset = 0;
    while (preset < DP_PRESET_NONE && !g_str_equal(name, PRESETS[preset]))
        preset++;

    g_autoptr(GError) error = NULL;
    if (preset == DP_PRESET_NONE)
        dp_session_notify(session, _("There is no preset “%s”, only planar, conical and chaotic"),
                          name);
    else if (dp_spherical_set_preset(dp_systems_get_spherical(systems), preset, &error))
        dp_systems_toggle(systems);
    else
        dp_session_notify(session, _("Nothing started: %s"), error->message);
}

static void set_energy(GSimpleAction *action, GVariant *parameter, gpointer session)
{
    g_autoptr(GError) error = NULL;
    if (!dp_session_set_energy(session, g_variant_get_double(parameter), &error))
        dp_session_notify(session, "%s", error->message);
}

static void set_pose(GSimpleAction *action, GVariant *parameter, gpointer session)
{
    PendulumState pose;
    g_variant_get(parameter, "(dddd)", &pose.theta1, &pose.theta2, &pose.omega1, &pose.omega2);
    g_autoptr(GError) error = NULL;
    if (!dp_session_set_pose(session, &pose, &error))
        dp_session_notify(session, "%s", error->message);
}

static void seed(GSimpleAction *action, GVariant *parameter, gpointer session)
{
    PendulumPoint point;
    g_variant_get(parameter, "(dd)", &point.angle, &point.momentum);
    dp_session_seed(session, point);
}

static void more_points(GSimpleAction *action, GVariant *parameter, gpointer session)
{
    DpMap *map = dp_session_get_map(session);
    for (guint i = 0; i < dp_map_get_size(map); i++) {
        DpTrajectory *trajectory = dp_map_get(map, i);
        if (dp_map_shows(map, trajectory) && !dp_trajectory_get_orbit(trajectory, NULL))
            dp_session_compute_more(session, trajectory);
    }
}

static const GActionEntry SHARED_ENTRIES[] = {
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

static const GActionEntry SESSION_ENTRIES[] = {
    {"energy", set_energy, "d"},
    {"pose", set_pose, "(dddd)"},
    {"seed", seed, "(dd)"},
    {"more-points", more_points},
};

static const char SYSTEMS_KEY[] = "dp-systems";
/* On an action that is held disabled: whether it would otherwise be enabled. */
static const char HELD_KEY[] = "dp-held";

static DpSystems *get_systems(GActionMap *map)
{
    return g_object_get_data(G_OBJECT(map), SYSTEMS_KEY);
}

static GSimpleAction *find(GActionMap *map, const char *name)
{
    return G_SIMPLE_ACTION(g_action_map_lookup_action(map, name));
}

void dp_action_enable(GActionMap *map, const char *name, gboolean enabled)
{
    gboolean *wanted = g_object_get_data(G_OBJECT(find(map, name)), HELD_KEY);
    if (wanted)
        *wanted = enabled;
    else
        g_simple_action_set_enabled(find(map, name), enabled);
}

static void hold(GSimpleAction *action, gboolean held)
{
    gboolean *wanted = g_object_get_data(G_OBJECT(action), HELD_KEY);
    if (held && !wanted) {
        gboolean enabled = g_action_get_enabled(G_ACTION(action));
        g_object_set_data_full(G_OBJECT(action), HELD_KEY, g_memdup2(&enabled, sizeof enabled),
                               g_free);
        g_simple_action_set_enabled(action, FALSE);
    } else if (!held && wanted) {
        g_simple_action_set_enabled(action, *wanted);
        g_object_set_data(G_OBJECT(action), HELD_KEY, NULL);
    }
}

/* The action of a preference or a property cannot be disabled, only put aside. */
static void put_aside(GActionMap *map, const char *name, gboolean aside)
{
    g_autofree char *key = g_strconcat(HELD_KEY, "-", name, NULL);
    GAction *present = g_action_map_lookup_action(map, name);
    if (aside && present) {
        g_object_set_data_full(G_OBJECT(map), key, g_object_ref(present), g_object_unref);
        g_action_map_remove_action(map, name);
    } else if (!aside && g_object_get_data(G_OBJECT(map), key)) {
        g_autoptr(GAction) action = g_object_steal_data(G_OBJECT(map), key);
        g_action_map_add_action(map, action);
    }
}

void dp_actions_follow_system(GActionMap *map)
{
    DpSystem shown = dp_systems_get_shown(get_systems(map));
    g_simple_action_set_state(find(map, "system"), g_variant_new_string(dp_system_name(shown)));
    dp_action_enable(map, "preset", shown == DP_SYSTEM_SPHERICAL);
    for (size_t i = 0; i < G_N_ELEMENTS(DOUBLE_ONLY); i++) {
        GAction *action = g_action_map_lookup_action(map, DOUBLE_ONLY[i]);
        if (G_IS_SIMPLE_ACTION(action))
            hold(G_SIMPLE_ACTION(action), shown != DP_SYSTEM_DOUBLE);
        else
            put_aside(map, DOUBLE_ONLY[i], shown != DP_SYSTEM_DOUBLE);
    }
}

static void update_enabled(GActionMap *map)
{
    DpSystems *systems = get_systems(map);
    DpSession *session = dp_systems_get_session(systems);
    DpSimple *simple = dp_systems_get_simple(systems);
    DpSystem shown = dp_systems_get_shown(systems);
    gboolean has_selection[DP_SYSTEM_COUNT] = {dp_session_get_selected(session) != NULL,
                                               dp_simple_get_selected(simple) != DP_NO_CURVE};
    gboolean has_curves[DP_SYSTEM_COUNT] = {dp_map_get_size(dp_session_get_map(session)) > 0,
                                            dp_simple_count_curves(simple) > 0};

    dp_action_enable(map, "reset", shown != DP_SYSTEM_DOUBLE || has_selection[shown]);
    dp_action_enable(map, "faster", dp_player_can_shift_speed(dp_systems_get_player(systems), 1));
    dp_action_enable(map, "slower", dp_player_can_shift_speed(dp_systems_get_player(systems), -1));
    dp_action_enable(map, "undo", dp_systems_can_undo(systems, DP_UNDO));
    dp_action_enable(map, "redo", dp_systems_can_undo(systems, DP_REDO));
    dp_action_enable(map, "remove", has_selection[shown]);
    dp_action_enable(map, "clear-map", has_curves[shown]);
    dp_action_enable(map, "more-points", has_curves[DP_SYSTEM_DOUBLE]);

    DpPreset preset = dp_spherical_get_preset(dp_systems_get_spherical(systems));
    g_simple_action_set_state(find(map, "preset"), g_variant_new_string(PRESETS[preset]));
}

void dp_actions_add(GActionMap *map, DpSystems *systems)
{
    DpSession *session = dp_systems_get_session(systems);
    g_object_set_data(G_OBJECT(map), SYSTEMS_KEY, systems);
    g_action_map_add_action_entries(map, SHARED_ENTRIES, G_N_ELEMENTS(SHARED_ENTRIES), systems);
    g_action_map_add_action_entries(map, SESSION_ENTRIES, G_N_ELEMENTS(SESSION_ENTRIES), session);
    for (size_t i = 0; i < G_N_ELEMENTS(PREFERENCES); i++) {
        g_autoptr(GAction) action =
            g_settings_create_action(dp_session_get_settings(session), PREFERENCES[i]);
        g_action_map_add_action(map, action);
    }
    dp_filler_add_actions(dp_filler_of(session), map);

    dp_observe(systems, "switched", dp_actions_follow_system, map);
    dp_observe(systems, "changed", update_enabled, map);
    dp_observe(session, "notify", update_enabled, map);
    dp_observe(dp_session_get_maps(session), "items-changed", update_enabled, map);
    dp_actions_follow_system(map);
    update_enabled(map);
}
