#include "actions.h"
#include "filler.h"
#include "signals.h"

static const char *const PREFERENCES[] = {
    "backdrop",          "mirror",     "classic", "degrees", "show-velocity",
    "show-acceleration", "show-trail", "style",
};

static void play(GSimpleAction *action, GVariant *parameter, gpointer session)
{
    dp_session_toggle(session);
}

static void reset(GSimpleAction *action, GVariant *parameter, gpointer session)
{
    dp_playback_rewind(dp_session_get_playback(session));
}

static void faster(GSimpleAction *action, GVariant *parameter, gpointer session)
{
    dp_playback_shift_speed(dp_session_get_playback(session), 1);
}

static void slower(GSimpleAction *action, GVariant *parameter, gpointer session)
{
    dp_playback_shift_speed(dp_session_get_playback(session), -1);
}

static void undo(GSimpleAction *action, GVariant *parameter, gpointer session)
{
    dp_history_undo(dp_session_get_history(session));
}

static void redo(GSimpleAction *action, GVariant *parameter, gpointer session)
{
    dp_history_redo(dp_session_get_history(session));
}

static void set_energy(GSimpleAction *action, GVariant *parameter, gpointer session)
{
    g_autoptr(GError) error = NULL;
    if (!dp_session_set_energy(session, g_variant_get_double(parameter), &error))
        dp_session_tell(session, "%s", error->message);
}

static void set_pose(GSimpleAction *action, GVariant *parameter, gpointer session)
{
    PendulumState pose;
    g_variant_get(parameter, "(dddd)", &pose.theta1, &pose.theta2, &pose.omega1, &pose.omega2);
    g_autoptr(GError) error = NULL;
    if (!dp_session_set_pose(session, &pose, &error))
        dp_session_tell(session, "%s", error->message);
}

static void seed(GSimpleAction *action, GVariant *parameter, gpointer session)
{
    PendulumPoint point;
    g_variant_get(parameter, "(dd)", &point.angle, &point.momentum);
    dp_session_seed(session, point);
}

static void remove_selected(GSimpleAction *action, GVariant *parameter, gpointer session)
{
    dp_session_remove(session, dp_session_get_selected(session));
}

static void more_points(GSimpleAction *action, GVariant *parameter, gpointer session)
{
    DpMap *map = dp_session_get_map(session);
    for (guint i = 0; i < dp_map_get_size(map); i++) {
        if (dp_map_shows(map, dp_map_get(map, i)))
            dp_session_compute_more(session, dp_map_get(map, i));
    }
}

static void clear_map(GSimpleAction *action, GVariant *parameter, gpointer session)
{
    dp_session_clear_map(session);
}

static const GActionEntry ENTRIES[] = {
    {"play", play},
    {"reset", reset},
    {"faster", faster},
    {"slower", slower},
    {"undo", undo},
    {"redo", redo},
    {"energy", set_energy, "d"},
    {"pose", set_pose, "(dddd)"},
    {"seed", seed, "(dd)"},
    {"remove", remove_selected},
    {"more-points", more_points},
    {"clear-map", clear_map},
};

static const char SESSION_KEY[] = "dp-session";

void dp_action_enable(GActionMap *map, const char *name, gboolean enabled)
{
    g_simple_action_set_enabled(G_SIMPLE_ACTION(g_action_map_lookup_action(map, name)), enabled);
}

static void update_enabled(GActionMap *map)
{
    DpSession *session = g_object_get_data(G_OBJECT(map), SESSION_KEY);
    DpPlayback *playback = dp_session_get_playback(session);
    DpHistory *history = dp_session_get_history(session);
    gboolean has_selection = dp_session_get_selected(session) != NULL;
    gboolean has_trajectories = dp_map_get_size(dp_session_get_map(session)) > 0;

    dp_action_enable(map, "reset", has_selection);
    dp_action_enable(map, "faster", dp_playback_can_shift_speed(playback, 1));
    dp_action_enable(map, "slower", dp_playback_can_shift_speed(playback, -1));
    dp_action_enable(map, "undo", dp_history_can_undo(history));
    dp_action_enable(map, "redo", dp_history_can_redo(history));
    dp_action_enable(map, "remove", has_selection);
    dp_action_enable(map, "more-points", has_trajectories);
    dp_action_enable(map, "clear-map", has_trajectories);
}

void dp_actions_add(GActionMap *map, DpSession *session)
{
    g_action_map_add_action_entries(map, ENTRIES, G_N_ELEMENTS(ENTRIES), session);
    dp_filler_add_actions(dp_filler_of(session), map);
    for (size_t i = 0; i < G_N_ELEMENTS(PREFERENCES); i++) {
        g_autoptr(GAction) action =
            g_settings_create_action(dp_session_get_settings(session), PREFERENCES[i]);
        g_action_map_add_action(map, action);
    }

    g_object_set_data(G_OBJECT(map), SESSION_KEY, session);
    dp_observe(session, "notify", update_enabled, map);
    dp_observe(dp_session_get_maps(session), "items-changed", update_enabled, map);
    dp_observe(dp_session_get_playback(session), "notify::speed", update_enabled, map);
    dp_observe(dp_session_get_history(session), "changed", update_enabled, map);
    update_enabled(map);
}
