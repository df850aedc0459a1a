/* The Set-up's arms and friction, and a damped run. */
#include "app/state/atlas/view-state.h"
#include "app/state/views/butterfly.h"
#include "app/state/views/phase-sampler.h"
#include "fixture.h"

#include <math.h>
#include <string.h>

static const Model DAMPED = {
    1, 1, 1, 1, 1, .shape = SHAPE_BARS, .friction1 = 0.05, .friction2 = 0.01};
static const PendulumState RELEASE = {2, 2.5};

static void set_up(Fixture *f)
{
    g_assert_true(dp_selection_set_model(f->selection, &DAMPED, NULL));
    g_assert_true(dp_selection_set_pose(f->selection, &RELEASE, NULL));
}

static void play_until(Fixture *f, double time)
{
    dp_selection_toggle(f->selection);
    WAIT_UNTIL(f, fixture_frame(f)->time > time);
    dp_player_stop(f->player);
}

static void test_the_map_follows_the_energy(Fixture *f, gconstpointer data)
{
    set_up(f);
    g_autoptr(DpMap) first = g_object_ref(fixture_map(f));
    g_assert_false(model_has_friction(dp_map_get_model(first)));
    dp_player_shift_speed(f->player, 4);
    play_until(f, 20);
    play_until(f, 40);

    const DpFrame *frame = fixture_frame(f);
    double energy = model_energy(&DAMPED, &frame->state);
    g_assert_cmpfloat(energy, <, frame->energy / 2);
    g_assert_cmpfloat_with_epsilon(energy + frame->heat, frame->energy, 1e-12);
    g_assert_cmpfloat_with_epsilon(dp_map_get_energy(fixture_map(f)) / energy, 1.05, 0.05);
    g_assert_cmpuint(g_list_model_get_n_items(dp_document_get_maps(f->document)), ==, 0);
    size_t marks = 0;
    dp_player_get_marks(f->player, &marks);
    g_assert_true(marks > 2 && marks == frame->crossings);

    dp_player_rewind(f->player);
    dp_player_get_marks(f->player, &marks);
    g_assert_true(fixture_map(f) == first && marks == 0);
}

static void test_it_stops_at_rest(Fixture *f, gconstpointer data)
{
    set_up(f);
    while (dp_player_can_shift_speed(f->player, 1))
        dp_player_shift_speed(f->player, 1);
    dp_selection_toggle(f->selection);
    WAIT_UNTIL(f, !dp_player_get_playing(f->player));
    g_assert_nonnull(strstr(f->message, "to rest"));
    dp_selection_toggle(f->selection);
    g_assert_true(dp_player_get_playing(f->player) && fixture_frame(f)->time == 0);
}

static void test_seeds_have_no_friction(Fixture *f, gconstpointer data)
{
    set_up(f);
    DpTrajectory *seed = fixture_seed(f, 0.2, 0.3);
    Model conservative = model_without_friction(&DAMPED);
    g_assert_true(model_equal(motion_model(dp_trajectory_get_motion(seed)), &conservative));

    g_assert_true(dp_selection_set_energy(f->selection, 0.5, NULL));
    g_assert_true(model_equal(&fixture_frame(f)->model, &DAMPED));
}

static void test_the_views_follow(Fixture *f, gconstpointer data)
{
    set_up(f);
    g_autoptr(DpPhaseSampler) sampler =
        dp_phase_sampler_new(f->player, dp_document_get_engine(f->document));
    g_autoptr(DpButterfly) butterfly =
        dp_butterfly_new(f->selection, f->workspace->settings, f->workspace->notifier);
    dp_phase_sampler_set_active(sampler, TRUE);
    dp_butterfly_set_active(butterfly, TRUE);
    play_until(f, 3);

    const DpFrame *frame = fixture_frame(f);
    size_t count = 0;
    const MotionSample *samples = NULL;
    WAIT_UNTIL(f, (samples = dp_phase_sampler_get_samples(sampler, &count)) && count > 0 &&
                      samples[count - 1].time == frame->time);
    g_assert_true(frame->heat > 0 && samples[count - 1].heat == frame->heat);
    WAIT_UNTIL(f, dp_butterfly_get_time(butterfly) == frame->time);
    const FanMember *members = dp_butterfly_get_members(butterfly, &count);
    g_assert_cmpmem(&members[0].state, sizeof frame->state, &frame->state, sizeof frame->state);
}

static void test_the_set_up_is_kept(Fixture *f, gconstpointer data)
{
    set_up(f);
    play_until(f, 3);
    g_autofree char *text = dp_view_state_describe(f->selection);
    fixture_renew_workspace(f);
    dp_view_state_restore(f->selection, text);

    const Model *model = dp_selection_get_model(f->selection);
    g_assert_true(model_equal(model, &DAMPED) && model->shape == SHAPE_BARS);
    g_assert_cmpmem(&fixture_frame(f)->state, sizeof RELEASE, &RELEASE, sizeof RELEASE);
    g_assert_cmpfloat_with_epsilon(dp_map_get_energy(fixture_map(f)), model_energy(model, &RELEASE),
                                   1e-12);
}

static void test_a_long_step_gets_a_warning(Fixture *f, gconstpointer data)
{
    g_assert_true(dp_selection_set_model(f->selection, &(Model){1, 1, 1, 0.01, 1}, NULL));
    g_assert_true(dp_selection_set_integrator(f->selection,
                                              &(PendulumIntegrator){PENDULUM_HEUN, 0.02}, NULL));
    dp_selection_toggle(f->selection);
    g_assert_nonnull(strstr(f->message, "too long for the fastest motion"));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    fixture_add_test("/damped/map-follows-the-energy", test_the_map_follows_the_energy);
    fixture_add_test("/damped/stops-at-rest", test_it_stops_at_rest);
    fixture_add_test("/damped/seeds-have-no-friction", test_seeds_have_no_friction);
    fixture_add_test("/damped/views-follow", test_the_views_follow);
    fixture_add_test("/damped/set-up-is-kept", test_the_set_up_is_kept);
    fixture_add_test("/damped/long-step-warning", test_a_long_step_gets_a_warning);
    return g_test_run();
}
