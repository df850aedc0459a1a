#include "app/state/systems/simple.h"
#include "app/state/systems/systems.h"
#include "fixture.h"

#include <math.h>

static DpSystems *open_at(Fixture *fixture, const char *name)
{
    DpSystems *systems = dp_systems_new(fixture->selection, fixture->workspace->settings,
                                        fixture->workspace->notifier);
    g_assert_true(dp_systems_choose(systems, name));
    return systems;
}

static const DpFrame *get_frame(DpSystems *systems)
{
    return dp_player_get_frame(dp_systems_get_player(systems));
}

static SphericalState state_at(Motion *motion, double time)
{
    MotionRun run = motion_run_default(motion);
    run.until = time;
    motion_advance(&run, 1);
    g_assert_cmpint(run.outcome, ==, PENDULUM_REACHED_TIME);
    return motion_spherical_state(motion);
}

/* Leaves it stopped. */
static void play_until(Fixture *fixture, DpSystems *systems, double time)
{
    DpPlayer *player = dp_systems_get_player(systems);
    if (!dp_player_get_playing(player))
        dp_player_toggle(dp_systems_get_player(systems));
    while (get_frame(systems)->time < time) {
        dp_player_tick(player, fixture->clock);
        fixture_spin(fixture);
    }
    dp_player_stop(player);
}

static void test_period(Fixture *fixture, gconstpointer data)
{
    g_autoptr(DpSystems) systems = open_at(fixture, "simple");
    dp_simple_seed(dp_systems_get_simple(systems), (SimpleState){3, 0});
    dp_player_shift_speed(dp_systems_get_player(systems), 4);
    play_until(fixture, systems, 40);
    const Motion *motion = get_frame(systems)->motion;
    g_assert_cmpfloat_with_epsilon(motion_exact_period(motion), 16.1555, 1e-4);
    g_assert_cmpfloat_with_epsilon(motion_measured_period(motion) / motion_exact_period(motion), 1,
                                   1e-12);
}

static void test_speed_leaves_motion_alone(Fixture *fixture, gconstpointer data)
{
    g_autoptr(DpSystems) systems = open_at(fixture, "spherical");
    DpPlayer *player = dp_systems_get_player(systems);
    g_autoptr(Motion) direct = motion_copy(get_frame(systems)->motion);
    do {
        play_until(fixture, systems, get_frame(systems)->time + 0.1);
        SphericalState wanted = state_at(direct, get_frame(systems)->time);
        SphericalState shown = motion_spherical_state(get_frame(systems)->motion);
        g_assert_cmpmem(&shown, sizeof shown, &wanted, sizeof wanted);
        dp_player_shift_speed(player, 1);
    } while (isfinite(dp_player_get_speed(player)));
    play_until(fixture, systems, motion_now(direct)->time + 1);
}

static void test_curves_and_undo(Fixture *fixture, gconstpointer data)
{
    g_autoptr(DpSystems) systems = open_at(fixture, "simple");
    DpSimple *simple = dp_systems_get_simple(systems);
    dp_simple_seed(simple, (SimpleState){1, 0});
    dp_simple_seed(simple, (SimpleState){0, 3});
    dp_simple_seed(simple, (SimpleState){1, 0});
    g_assert_cmpint(dp_simple_count_curves(simple), ==, 2);
    g_assert_cmpint(dp_simple_get_selected(simple), ==, 0);

    dp_simple_remove(simple, 0);
    g_assert_false(dp_player_get_playing(dp_setup_get_player(simple)));
    dp_history_undo(dp_systems_get_history(systems));
    g_assert_cmpint(dp_simple_count_curves(simple), ==, 2);
    g_assert_cmphex(dp_simple_get_curve(simple, 0).color, ==, color_from_palette(0));
    dp_history_redo(dp_systems_get_history(systems));
    g_assert_cmpint(dp_simple_count_curves(simple), ==, 1);

    /* A rod four times as long swings half as fast, and so does its curve. */
    g_assert_true(dp_simple_set_setup(simple, &(DpSimpleSetup){4, 1}, TRUE, NULL));
    g_assert_cmpfloat(dp_simple_get_curve(simple, 0).start.omega, ==, 1.5);
    dp_player_toggle(dp_systems_get_player(systems));
    g_assert_nonnull(strstr(fixture->message, "at rest"));
    g_assert_cmpint(dp_simple_count_curves(simple), ==, 1);
}

/* The curve comes from a formula and the motion from the kernel. */
static void test_motion_keeps_to_its_curve(Fixture *fixture, gconstpointer data)
{
    const SimpleState starts[] = {{0.3, 0}, {-2, 1}, {3, 0}, {1, 4}, {0, -5}};
    g_autoptr(DpSystems) systems = open_at(fixture, "simple");
    DpSimple *simple = dp_systems_get_simple(systems);
    g_assert_true(dp_simple_set_setup(simple, &(DpSimpleSetup){0.7, 2}, TRUE, NULL));
    for (int i = 0; i < (int)G_N_ELEMENTS(starts); i++) {
        dp_simple_seed(simple, starts[i]);
        for (int leg = 1; leg <= 6; leg++) {
            play_until(fixture, systems, get_frame(systems)->time + 0.6);
            SimpleState state = dp_simple_get_setup(simple).state;
            PendulumPoint point = {state.theta, state.omega};
            Viewport whole = dp_simple_get_whole_view(simple);
            PlotArea area = {viewport_zoom(&whole, point, pow(30, leg - 1)), 0, 0, 800, 600, 1};
            g_autofree Portrait *portrait = dp_simple_make_portrait(simple);
            g_assert_cmpint(portrait_pick(portrait, &area, point, 0.2), ==, i);
        }
    }
    PlotArea area = {dp_simple_get_whole_view(simple), 0, 0, 800, 600, 1};
    g_autofree Portrait *portrait = dp_simple_make_portrait(simple);
    g_assert_cmpint(portrait_pick(portrait, &area, (PendulumPoint){1, -4}, 3), ==, DP_NO_CURVE);
}

static void test_cone_is_steady(Fixture *fixture, gconstpointer data)
{
    const Model models[] = {{1, 1, 1, 1, 1}, {3, 0.5, 0.4, 2, 9.81}, {1, 2, 2, 1, 0}};
    g_autoptr(DpSystems) systems = open_at(fixture, "spherical");
    DpSpherical *spherical = dp_systems_get_spherical(systems);
    dp_player_shift_speed(dp_setup_get_player(spherical), 4);
    g_assert_true(dp_spherical_set_preset(spherical, PRESET_CONICAL, NULL));
    for (size_t i = 0; i < G_N_ELEMENTS(models); i++) {
        g_assert_true(dp_spherical_set_model(spherical, &models[i], NULL));
        SphericalPose start = dp_spherical_get_pose(spherical);
        play_until(fixture, systems, 30);
        SphericalPose end = dp_spherical_get_pose(spherical);
        for (int rod = 0; rod < 2; rod++) {
            g_assert_cmpfloat(start.rods[rod].sweep, >, 0.1);
            g_assert_cmpfloat_with_epsilon(end.rods[rod].tilt, start.rods[rod].tilt, 1e-12);
            g_assert_cmpfloat_with_epsilon(end.rods[rod].sweep, start.rods[rod].sweep, 1e-12);
        }
    }
}

static void test_planar_and_chaotic(Fixture *fixture, gconstpointer data)
{
    g_autoptr(DpSystems) systems = open_at(fixture, "spherical");
    DpSpherical *spherical = dp_systems_get_spherical(systems);
    g_autoptr(Motion) first = motion_copy(get_frame(systems)->motion);
    SphericalPose pose = dp_spherical_get_pose(spherical);
    pose.rods[0].tilt += 1e-9;
    g_assert_true(dp_spherical_set_pose(spherical, &pose, TRUE, NULL));
    g_autoptr(Motion) second = motion_copy(get_frame(systems)->motion);
    g_assert_cmpfloat(
        fabs(state_at(first, 200).position[1][0] - state_at(second, 200).position[1][0]), >, 1e-3);

    g_assert_true(dp_spherical_set_preset(spherical, PRESET_PLANAR, NULL));
    play_until(fixture, systems, 10);
    g_assert_cmpfloat(motion_spherical_state(get_frame(systems)->motion).position[1][1], ==, 0);
}

static void test_bad_setups_change_nothing(Fixture *fixture, gconstpointer data)
{
    const DpSimpleSetup setups[] = {
        {0, 1}, {NAN, 1}, {1, -1}, {1, 1, {INFINITY}}, {1, 1, {0, 1e30}}};
    g_autoptr(DpSystems) systems = open_at(fixture, "simple");
    for (size_t i = 0; i < G_N_ELEMENTS(setups); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_false(
            dp_simple_set_setup(dp_systems_get_simple(systems), &setups[i], TRUE, &error));
        g_assert_nonnull(error);
    }
    g_assert_false(dp_history_can_undo(dp_systems_get_history(systems)));
    g_assert_false(dp_systems_choose(systems, "triple"));
    DpSpherical *spherical = dp_systems_get_spherical(systems);
    g_assert_false(dp_spherical_set_model(spherical, &(Model){1, 0, 1, 1, 1}, NULL));
    g_assert_cmpfloat(dp_spherical_get_model(spherical)->mass2, ==, 1);
}

static void test_restart(Fixture *fixture, gconstpointer data)
{
    const SphericalPose pose = {{{0.1, 0.2, 0.3, 0.4}, {0.5, 0.6, 0.7, 0.8}}};
    DpSystems *before = open_at(fixture, "simple");
    dp_simple_seed(dp_systems_get_simple(before), (SimpleState){0.5, 1.25});
    g_assert_true(dp_spherical_set_pose(dp_systems_get_spherical(before), &pose, TRUE, NULL));
    g_assert_finalize_object(before);

    g_autoptr(DpSystems) after = dp_systems_new(fixture->selection, fixture->workspace->settings,
                                                fixture->workspace->notifier);
    g_assert_cmpint(dp_systems_get_current(after), ==, DP_SYSTEM_SIMPLE);
    g_assert_cmpint(dp_simple_get_selected(dp_systems_get_simple(after)), ==, 0);
    g_assert_cmpfloat(dp_simple_get_curve(dp_systems_get_simple(after), 0).start.omega, ==, 1.25);
    SphericalPose kept = dp_spherical_get_pose(dp_systems_get_spherical(after));
    g_assert_cmpmem(&kept, sizeof kept, &pose, sizeof pose);
}

static void test_damaged_settings(Fixture *fixture, gconstpointer data)
{
    g_autoptr(GSettings) settings = g_settings_get_child(fixture->workspace->settings, "systems");
    g_settings_set_value(settings, "simple",
                         g_variant_new_parsed("(2.0, 1.0, 1.0, 0.0, 7, [(1.0, nan, uint32 0)])"));
    g_settings_set_value(
        settings, "spherical",
        g_variant_new_parsed(
            "((0., 0., 0., 0.), (0., 0., 0., 0.), (-1., 1., 1., 1., 1.), uint32 9)"));
    g_autoptr(DpSystems) systems = dp_systems_new(fixture->selection, fixture->workspace->settings,
                                                  fixture->workspace->notifier);
    g_assert_cmpfloat(dp_simple_get_setup(dp_systems_get_simple(systems)).length, ==, 2);
    g_assert_cmpint(dp_simple_count_curves(dp_systems_get_simple(systems)), ==, 0);
    g_assert_cmpint(dp_simple_get_selected(dp_systems_get_simple(systems)), ==, DP_NO_CURVE);
    g_assert_cmpfloat(dp_spherical_get_model(dp_systems_get_spherical(systems))->mass1, ==, 1);
}

static void test_actions_follow_the_choice(Fixture *fixture, gconstpointer data)
{
    g_autoptr(DpSystems) systems = open_at(fixture, "double");
    g_autoptr(GSimpleActionGroup) map = g_simple_action_group_new();
    GActionGroup *actions = G_ACTION_GROUP(map);
    dp_workspace_add_actions(fixture->workspace, G_ACTION_MAP(map));
    dp_systems_add_actions(systems, G_ACTION_MAP(map));
    fixture_seed(fixture, 0, 1);

    g_action_group_activate_action(actions, "system", g_variant_new_string("simple"));
    g_assert_false(dp_player_get_playing(fixture->player));
    g_assert_false(g_action_group_get_action_enabled(actions, "more-points"));
    g_assert_false(g_action_group_get_action_enabled(actions, "undo"));
    g_assert_false(g_action_group_has_action(actions, "mirror"));
    g_action_group_activate_action(actions, "faster", NULL);
    g_action_group_activate_action(actions, "play", NULL);
    g_assert_true(dp_player_get_playing(dp_systems_get_player(systems)));
    g_assert_cmpfloat(dp_player_get_speed(dp_systems_get_player(systems)), ==, 2);

    dp_selection_toggle(fixture->selection);
    g_assert_cmpint(dp_systems_get_current(systems), ==, DP_SYSTEM_DOUBLE);
    g_assert_false(dp_player_get_playing(dp_setup_get_player(dp_systems_get_simple(systems))));
    g_assert_true(g_action_group_get_action_enabled(actions, "more-points"));
    g_assert_true(g_action_group_has_action(actions, "mirror"));
    g_assert_cmpfloat(dp_player_get_speed(fixture->player), ==, 1);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    fixture_add_test("/simple/period", test_period);
    fixture_add_test("/simple/curves-and-undo", test_curves_and_undo);
    fixture_add_test("/simple/motion-keeps-to-its-curve", test_motion_keeps_to_its_curve);
    fixture_add_test("/spherical/speed-leaves-motion-alone", test_speed_leaves_motion_alone);
    fixture_add_test("/spherical/cone-is-steady", test_cone_is_steady);
    fixture_add_test("/spherical/planar-and-chaotic", test_planar_and_chaotic);
    fixture_add_test("/systems/bad-setups-change-nothing", test_bad_setups_change_nothing);
    fixture_add_test("/systems/restart", test_restart);
    fixture_add_test("/systems/damaged-settings", test_damaged_settings);
    fixture_add_test("/systems/actions-follow-the-choice", test_actions_follow_the_choice);
    return g_test_run();
}
