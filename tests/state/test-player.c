#include "app/state/playback/player.h"
#include "fixture.h"

#include <math.h>

static void go_at_full_speed(Fixture *f)
{
    while (dp_player_can_shift_speed(f->player, 1))
        dp_player_shift_speed(f->player, 1);
}

static void assert_equals_one_run(DpTrajectory *trajectory)
{
    g_autoptr(Motion) data = motion_copy(dp_trajectory_get_motion(trajectory));
    motion_rewind(data);
    MotionRun run = motion_run_default(data);
    run.capacity = dp_trajectory_get_count(trajectory);
    g_autofree PendulumCrossing *expected = g_new(PendulumCrossing, run.capacity);
    run.crossings = expected;
    motion_advance(&run, 1);

    g_assert_cmpuint(run.found, ==, run.capacity);
    for (size_t i = 0; i < run.found; i++) {
        PendulumCrossing stored = series_get(dp_trajectory_get_series(trajectory), i);
        g_assert_cmpmem(&stored, sizeof stored, &expected[i], sizeof stored);
    }
}

static void play_at_random(Fixture *f, PendulumMethod method)
{
    g_assert_true(dp_selection_set_energy(f->selection, 4.5, NULL));
    g_assert_true(dp_selection_set_integrator(f->selection, &(PendulumIntegrator){method}, NULL));
    dp_selection_toggle(f->selection);
    DpTrajectory *trajectory = dp_selection_get_trajectory(f->selection);

    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (int move = 0; move < 400 || dp_trajectory_get_count(trajectory) < 3000; move++) {
        switch (g_rand_int_range(random, 0, 8)) {
        case 0:
            dp_selection_toggle(f->selection);
            break;
        case 1:
            dp_player_rewind(f->player);
            break;
        case 2:
            dp_trajectory_extend(trajectory, dp_document_get_engine(f->document),
                                 dp_trajectory_get_count(trajectory) + 30, ENGINE_NORMAL);
            break;
        case 3:
            dp_trajectory_pause(trajectory);
            break;
        default:
            dp_player_shift_speed(f->player, g_rand_int_range(random, -2, 4));
            dp_player_play(f->player);
        }
        for (int frame = 0; frame < 4; frame++)
            fixture_spin(f);
    }
    assert_equals_one_run(trajectory);
}

static void test_watching_never_changes_the_numbers(Fixture *f, gconstpointer data)
{
    play_at_random(f, PENDULUM_TAYLOR);
    play_at_random(f, PENDULUM_HEUN);
}

static void test_pauses_at_the_limit_and_goes_on(Fixture *f, gconstpointer data)
{
    dp_selection_set_energy(f->selection, 0.001, NULL);
    go_at_full_speed(f);
    dp_selection_toggle(f->selection);
    DpTrajectory *trajectory = dp_selection_get_trajectory(f->selection);
    WAIT_UNTIL(f, !dp_player_get_playing(f->player));
    g_assert_cmpuint(dp_trajectory_get_count(trajectory), ==, 100000);
    g_assert_nonnull(strstr(f->message, "Paused at 100000 points"));

    dp_selection_toggle(f->selection);
    WAIT_UNTIL(f, dp_trajectory_get_count(trajectory) > 100000);
}

static void test_flashes_at_low_speed_only(Fixture *f, gconstpointer data)
{
    dp_selection_toggle(f->selection);
    WAIT_UNTIL(f, fixture_frame(f)->crossings == 1);
    g_assert_true(fixture_frame(f)->flashing);
    g_assert_cmpuint(dp_trajectory_get_count(dp_selection_get_trajectory(f->selection)), ==, 1);

    go_at_full_speed(f);
    WAIT_UNTIL(f, !fixture_frame(f)->flashing);
    uint64_t crossings = fixture_frame(f)->crossings;
    WAIT_UNTIL(f, fixture_frame(f)->crossings > crossings);
    g_assert_false(fixture_frame(f)->flashing);
}

static void test_motion_without_crossings_ends(Fixture *f, gconstpointer data)
{
    dp_selection_set_pose(f->selection, &(PendulumState){0, 0, -6, -6}, NULL);
    dp_selection_toggle(f->selection);
    WAIT_UNTIL(f, !dp_player_get_playing(f->player));
    g_assert_nonnull(strstr(f->message, "No crossing within"));

    dp_selection_set_pose(f->selection, &(PendulumState){0}, NULL);
    dp_selection_toggle(f->selection);
    g_assert_nonnull(strstr(f->message, "at rest"));
    g_assert_cmpuint(dp_map_get_size(fixture_map(f)), ==, 0);
}

static void test_each_trajectory_keeps_its_place(Fixture *f, gconstpointer data)
{
    DpTrajectory *first = fixture_seed(f, 0, 0.5);
    WAIT_UNTIL(f, fixture_frame(f)->time > 1);
    dp_selection_toggle(f->selection);
    double time = fixture_frame(f)->time;

    fixture_seed(f, 0, 1);
    dp_selection_set_trajectory(f->selection, first);
    g_assert_cmpfloat(fixture_frame(f)->time, ==, time);
    dp_player_rewind(f->player);
    g_assert_cmpfloat(fixture_frame(f)->time, ==, 0);
    g_assert_cmpuint(dp_trajectory_get_count(first), ==, 2000);
}

static void test_pace(void)
{
    Model model = model_default();
    g_assert_cmpfloat_with_epsilon(motion_pace(&model, 1), sqrt(9.81), 1e-12);
    g_assert_cmpfloat_with_epsilon(motion_pace(&model, 40000), motion_pace(&model, 400) / 10,
                                   1e-12);
    model.gravity = 9.81;
    g_assert_cmpfloat_with_epsilon(motion_pace(&model, 1), 1, 1e-12);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    fixture_add_test("/player/same-numbers", test_watching_never_changes_the_numbers);
    fixture_add_test("/player/limit", test_pauses_at_the_limit_and_goes_on);
    fixture_add_test("/player/flash", test_flashes_at_low_speed_only);
    fixture_add_test("/player/no-crossing", test_motion_without_crossings_ends);
    fixture_add_test("/player/place", test_each_trajectory_keeps_its_place);
    g_test_add_func("/player/pace", test_pace);
    return g_test_run();
}
