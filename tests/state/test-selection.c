#include "fixture.h"

#include <math.h>

static guint count_maps(Fixture *f)
{
    return g_list_model_get_n_items(dp_document_get_maps(f->document));
}

static void test_only_maps_with_content_are_listed(Fixture *f, gconstpointer data)
{
    DpTrajectory *trajectory = fixture_seed(f, 0, 0.5);
    dp_selection_set_energy(f->selection, 2, NULL);
    dp_selection_set_energy(f->selection, 3, NULL);
    g_assert_cmpuint(count_maps(f), ==, 1);
    g_assert_cmpfloat_with_epsilon(fixture_frame(f)->energy, 3, 1e-14);

    dp_selection_set_energy(f->selection, 1, NULL);
    g_assert_true(dp_map_get(fixture_map(f), 0) == trajectory);
    dp_document_remove(f->document, fixture_map(f), trajectory);
    g_assert_cmpuint(count_maps(f), ==, 0);
}

static void test_pose_finds_the_map_of_its_energy(Fixture *f, gconstpointer data)
{
    dp_selection_set_energy(f->selection, 2, NULL);
    fixture_seed(f, 0, 0.5);
    dp_selection_set_energy(f->selection, 5, NULL);
    dp_selection_set_pose(f->selection, &(PendulumState){G_PI / 2, 0, 0, 0}, NULL);
    g_assert_cmpuint(dp_map_get_size(fixture_map(f)), ==, 1);
    g_assert_false(dp_player_get_playing(f->player));
}

static void test_undo_returns_to_an_emptied_map(Fixture *f, gconstpointer data)
{
    DpHistory *history = dp_document_get_history(f->document);
    DpTrajectory *first = fixture_seed(f, 0, 0.5);
    DpTrajectory *second = fixture_seed(f, 0, 1);
    Color color = dp_trajectory_get_color(first);
    dp_document_recolor(f->document, dp_selection_get_map(f->selection), first, 0x123456);
    dp_document_clear_map(f->document, dp_selection_get_map(f->selection));
    g_assert_null(dp_selection_get_trajectory(f->selection));
    dp_selection_set_energy(f->selection, 7, NULL);

    dp_history_undo(history);
    g_assert_cmpfloat(dp_map_get_energy(fixture_map(f)), ==, 1);
    g_assert_true(dp_map_get(fixture_map(f), 0) == first);
    g_assert_true(dp_map_get(fixture_map(f), 1) == second);
    dp_history_undo(history);
    g_assert_cmphex(dp_trajectory_get_color(first), ==, color);
    dp_history_undo(history);
    dp_history_undo(history);
    g_assert_false(dp_history_can_undo(history));
    g_assert_cmpuint(count_maps(f), ==, 0);

    for (int i = 0; i < 3; i++)
        dp_history_redo(history);
    g_assert_cmpuint(dp_map_count_points(fixture_map(f)), ==, 4000);
    g_assert_cmphex(dp_trajectory_get_color(first), ==, 0x123456);
}

static void test_removed_trajectory_rests_until_it_returns(Fixture *f, gconstpointer data)
{
    dp_selection_seed(f->selection, (PendulumPoint){0, 0.5});
    DpTrajectory *trajectory = dp_selection_get_trajectory(f->selection);
    dp_document_remove(f->document, dp_selection_get_map(f->selection), trajectory);
    g_assert_false(dp_trajectory_is_computing(trajectory));
    dp_history_undo(dp_document_get_history(f->document));
    WAIT_UNTIL(f, dp_trajectory_get_count(trajectory) == 2000);
}

static void test_a_start_is_added_once(Fixture *f, gconstpointer data)
{
    DpTrajectory *first = fixture_seed(f, 0.1, 0.5);
    g_assert_true(fixture_seed(f, 0.1, 0.5) == first);
    dp_selection_set_integrator(f->selection, &(PendulumIntegrator){PENDULUM_HEUN}, NULL);
    g_assert_true(fixture_seed(f, 0.1, 0.5) != first);
}

/* Holds the button for as long as a longer run takes, and returns what the release adds. */
static DpTrajectory *hold_and_release(Fixture *f, PendulumPoint held, PendulumPoint released)
{
    dp_selection_preview(f->selection, &held);
    Motion *motion = motion_new_on_section(dp_map_get_model(fixture_map(f)),
                                           &(PendulumIntegrator){0}, 1, held, NULL);
    g_autoptr(DpTrajectory) timer = dp_trajectory_new(motion, "", 0);
    dp_trajectory_extend(timer, dp_document_get_engine(f->document), 6000, ENGINE_NORMAL);
    WAIT_UNTIL(f, !dp_trajectory_is_computing(timer));

    dp_selection_preview(f->selection, NULL);
    dp_selection_seed(f->selection, released);
    return dp_selection_get_trajectory(f->selection);
}

static void test_points_are_begun_at_the_press(Fixture *f, gconstpointer data)
{
    PendulumPoint here = {0.1, 0.5}, there = {0.2, 0.5};
    DpTrajectory *other = hold_and_release(f, here, there);
    g_assert_cmpuint(dp_trajectory_get_count(other), ==, 0);
    g_assert_cmpfloat(motion_start(dp_trajectory_get_motion(other))->theta1, ==, there.angle);

    DpTrajectory *same = hold_and_release(f, here, here);
    g_assert_cmpuint(dp_trajectory_get_count(same), >, 0);
    g_assert_cmpstr(dp_trajectory_get_name(same), ==, "2");
    g_assert_cmphex(dp_trajectory_get_color(same), ==, color_from_palette(1));
    WAIT_UNTIL(f, dp_map_count_points(fixture_map(f)) == 4000);
    g_assert_cmpuint(dp_map_get_size(fixture_map(f)), ==, 2);
}

static void test_bad_input_changes_nothing(Fixture *f, gconstpointer data)
{
    DpTrajectory *trajectory = fixture_seed(f, 0, 0.5);
    Model model = model_default();
    model.length2 = 0;
    g_assert_false(dp_selection_set_model(f->selection, &model, NULL));
    g_assert_false(dp_selection_set_energy(f->selection, NAN, NULL));
    g_assert_false(dp_selection_set_energy(f->selection, 1e10, NULL));
    g_assert_false(dp_selection_set_pose(f->selection, &(PendulumState){0, 0, INFINITY, 0}, NULL));
    g_assert_false(dp_selection_set_integrator(f->selection,
                                               &(PendulumIntegrator){PENDULUM_LPA, 1e-30}, NULL));

    g_assert_true(dp_selection_get_trajectory(f->selection) == trajectory);
    g_assert_true(dp_player_get_playing(f->player));
    g_assert_cmpint(dp_selection_get_integrator(f->selection)->method, ==, PENDULUM_TAYLOR);
}

static void test_turning_gravity_off_leaves_a_motion(Fixture *f, gconstpointer data)
{
    Model model = model_default();
    model.gravity = 0;
    g_assert_true(dp_selection_set_model(f->selection, &model, NULL));
    g_assert_cmpfloat(dp_map_get_energy(fixture_map(f)), >, 0);
    g_assert_cmpuint(dp_trajectory_get_count(fixture_seed(f, 0, 1)), ==, 2000);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    fixture_add_test("/selection/listed-maps", test_only_maps_with_content_are_listed);
    fixture_add_test("/selection/pose-finds-map", test_pose_finds_the_map_of_its_energy);
    fixture_add_test("/selection/undo", test_undo_returns_to_an_emptied_map);
    fixture_add_test("/selection/removed-rests", test_removed_trajectory_rests_until_it_returns);
    fixture_add_test("/selection/start-once", test_a_start_is_added_once);
    fixture_add_test("/selection/head-start", test_points_are_begun_at_the_press);
    fixture_add_test("/selection/bad-input", test_bad_input_changes_nothing);
    fixture_add_test("/selection/no-gravity", test_turning_gravity_off_leaves_a_motion);
    return g_test_run();
}
