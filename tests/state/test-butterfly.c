/* Pendulums that are released together. */
#include "app/state/views/butterfly.h"
#include "fixture.h"

#include <math.h>

static const PendulumState IN_THE_SEA = {2, 2.5};

static DpButterfly *open_butterfly(Fixture *f, DpButterflyMode mode, guint copies,
                                   double difference)
{
    g_autoptr(GSettings) settings = g_settings_get_child(f->workspace->settings, "views");
    g_settings_set_uint(settings, "butterfly-mode", mode);
    g_settings_set_uint(settings, "copies", copies);
    g_settings_set_double(settings, "difference", difference);
    DpButterfly *butterfly =
        dp_butterfly_new(f->selection, f->workspace->settings, f->workspace->notifier);
    dp_butterfly_set_active(butterfly, TRUE);
    return butterfly;
}

static const FanMember *members_of(DpButterfly *butterfly, size_t expected)
{
    size_t count = 0;
    const FanMember *members = dp_butterfly_get_members(butterfly, &count);
    g_assert_cmpuint(count, ==, expected);
    return members;
}

static void play_until(Fixture *f, DpButterfly *butterfly, double time, int notches)
{
    dp_player_shift_speed(f->player, notches);
    dp_butterfly_release(butterfly);
    WAIT_UNTIL(f, fixture_frame(f)->time > time);
    dp_player_stop(f->player);
    WAIT_UNTIL(f, dp_butterfly_get_time(butterfly) == fixture_frame(f)->time);
    g_assert_false(dp_butterfly_is_behind(butterfly));
}

static void assert_is_watched(Fixture *f, const FanMember *member)
{
    g_assert_cmpmem(&member->state, sizeof member->state, &fixture_frame(f)->state,
                    sizeof member->state);
}

static double separation(DpButterfly *butterfly, gboolean latest)
{
    const GArray *curve = dp_butterfly_get_separations(butterfly)->pdata[0];
    g_assert_cmpuint(curve->len, <=, ENSEMBLE_RECORDS);
    return g_array_index(curve, GraphPoint, latest ? curve->len - 1 : 0).y;
}

static void test_together_on_an_island(Fixture *f, gconstpointer data)
{
    g_autoptr(DpButterfly) butterfly = open_butterfly(f, DP_BUTTERFLY_COPIES, 20, 1e-9);
    g_assert_true(dp_selection_set_pose(f->selection, &(PendulumState){0.4, 0.55}, NULL));
    play_until(f, butterfly, 1000, 6);
    g_assert_cmpfloat_with_epsilon(separation(butterfly, FALSE), 1e-9, 1e-15);
    g_assert_cmpfloat(separation(butterfly, TRUE), <, 1e-6);
    assert_is_watched(f, members_of(butterfly, 20));
}

static void test_apart_in_the_sea(Fixture *f, gconstpointer data)
{
    g_autoptr(DpButterfly) butterfly = open_butterfly(f, DP_BUTTERFLY_COPIES, 1000, 1e-12);
    g_assert_true(dp_selection_set_pose(f->selection, &IN_THE_SEA, NULL));
    play_until(f, butterfly, 150, 4);
    g_assert_cmpfloat(separation(butterfly, TRUE), >, 1);
    assert_is_watched(f, members_of(butterfly, 1000));

    dp_player_rewind(f->player);
    g_assert_cmpfloat(dp_butterfly_get_time(butterfly), ==, 0);
    g_assert_cmpfloat_with_epsilon(separation(butterfly, TRUE), 1e-12, 1e-15);
}

static void test_a_wrap_is_no_separation(void)
{
    const PendulumState before = {G_PI - 1e-3}, after = {1e-3 - G_PI};
    g_assert_cmpfloat_with_epsilon(phase_separation(&before, &after, 1), 2e-3, 1e-12);
}

static void test_methods(Fixture *f, gconstpointer data)
{
    g_autoptr(DpButterfly) butterfly = open_butterfly(f, DP_BUTTERFLY_METHODS, 2, 1e-6);
    g_assert_true(dp_selection_set_pose(f->selection, &IN_THE_SEA, NULL));
    play_until(f, butterfly, 1, 0);
    const FanMember *members = members_of(butterfly, 3);
    assert_is_watched(f, &members[PENDULUM_TAYLOR]);
    g_assert_cmpstr(members[PENDULUM_LPA].name, ==, "lpa");
    g_assert_cmpfloat(fabs(members[PENDULUM_TAYLOR].energy_error), <, 1e-12);
    g_assert_cmpfloat(fabs(members[PENDULUM_LPA].energy_error), >, 1e-10);
    g_assert_cmpfloat(phase_separation(&members[0].state, &members[PENDULUM_HEUN].state, 1), >,
                      phase_separation(&members[0].state, &members[PENDULUM_LPA].state, 1));
    for (int i = 0; i < 3; i++)
        g_assert_false(members[i].diverged);
}

static void test_a_method_blows_up(Fixture *f, gconstpointer data)
{
    g_autoptr(DpButterfly) butterfly = open_butterfly(f, DP_BUTTERFLY_METHODS, 2, 1e-6);
    g_assert_true(dp_selection_set_pose(f->selection, &IN_THE_SEA, NULL));
    dp_selection_toggle(f->selection);
    DpTrajectory *exact = dp_selection_get_trajectory(f->selection);
    g_assert_true(
        dp_selection_set_integrator(f->selection, &(PendulumIntegrator){PENDULUM_LPA, 0.9}, NULL));
    dp_selection_set_trajectory(f->selection, exact);
    play_until(f, butterfly, 100, 4);
    const FanMember *members = members_of(butterfly, 3);
    g_assert_true(members[PENDULUM_LPA].diverged);
    g_assert_true(isnan(separation(butterfly, TRUE)));
    assert_is_watched(f, &members[PENDULUM_TAYLOR]);
}

static void test_trajectories(Fixture *f, gconstpointer data)
{
    g_autoptr(DpButterfly) butterfly = open_butterfly(f, DP_BUTTERFLY_TRAJECTORIES, 2, 1e-6);
    dp_butterfly_release(butterfly);
    g_assert_nonnull(strstr(f->message, "no trajectory"));

    DpTrajectory *hidden = fixture_seed(f, 0, 0.2);
    DpTrajectory *first = fixture_seed(f, 0, 0.4);
    fixture_seed(f, 0, 0.6);
    members_of(butterfly, 3);
    dp_trajectory_set_visible(hidden, FALSE);
    dp_document_recolor(f->document, dp_selection_get_map(f->selection), first, 0x123456);
    play_until(f, butterfly, 5, 2);
    const FanMember *members = members_of(butterfly, 2);
    g_assert_cmphex(members[0].color, ==, 0x123456);
    assert_is_watched(f, &members[1]);
}

static void test_idles_and_catches_up(Fixture *f, gconstpointer data)
{
    g_autoptr(DpButterfly) butterfly = open_butterfly(f, DP_BUTTERFLY_COPIES, 2, 1e-6);
    dp_butterfly_set_active(butterfly, FALSE);
    g_assert_true(dp_selection_set_pose(f->selection, &IN_THE_SEA, NULL));
    dp_player_shift_speed(f->player, 5);
    dp_selection_toggle(f->selection);
    WAIT_UNTIL(f, fixture_frame(f)->time > 100);
    dp_player_stop(f->player);
    g_assert_cmpfloat(dp_butterfly_get_time(butterfly), ==, 0);

    dp_butterfly_set_active(butterfly, TRUE);
    g_assert_true(dp_butterfly_is_behind(butterfly));
    WAIT_UNTIL(f, dp_butterfly_get_time(butterfly) == fixture_frame(f)->time);
    assert_is_watched(f, members_of(butterfly, 2));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/butterfly/a-wrap-is-no-separation", test_a_wrap_is_no_separation);
    fixture_add_test("/butterfly/together-on-an-island", test_together_on_an_island);
    fixture_add_test("/butterfly/apart-in-the-sea", test_apart_in_the_sea);
    fixture_add_test("/butterfly/methods", test_methods);
    fixture_add_test("/butterfly/trajectories", test_trajectories);
    fixture_add_test("/butterfly/idles-and-catches-up", test_idles_and_catches_up);
    fixture_add_test("/butterfly/a-method-blows-up", test_a_method_blows_up);
    return g_test_run();
}
