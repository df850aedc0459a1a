/* Periodic orbits as they are played, and analysis across atlases. */
#include "app/state/views/phase-sampler.h"
#include "atlas-fixture.h"

#include <math.h>

static DpTrajectory *find_orbit(Fixture *f, double energy, PendulumPoint near, const Orbit **orbit)
{
    dp_selection_set_energy(f->selection, energy, NULL);
    dp_orbit_finder_search(f->workspace->orbit_finder, near, 0);
    WAIT_UNTIL(f, (*orbit = dp_trajectory_get_orbit(dp_selection_get_trajectory(f->selection))));
    *orbit = orbit_copy(*orbit);
    g_test_queue_destroy((GDestroyNotify)orbit_free, (gpointer)*orbit);
    DpTrajectory *trajectory = dp_selection_get_trajectory(f->selection);
    WAIT_UNTIL(f, !dp_trajectory_is_computing(trajectory));
    return trajectory;
}

/* Its errors grow by a factor of 5.7 in each period. */
static DpTrajectory *find_saddle(Fixture *f, const Orbit **orbit)
{
    DpTrajectory *trajectory = find_orbit(f, 1.9, (PendulumPoint){0, -1.54}, orbit);
    g_assert_false(orbit_is_stable(*orbit));
    return trajectory;
}

static void assert_on_orbit(Fixture *f, const Orbit *orbit, double time, const PendulumState *state)
{
    g_autoptr(Motion) motion =
        motion_copy(dp_trajectory_get_motion(dp_selection_get_trajectory(f->selection)));
    motion_rewind(motion);
    MotionRun run = motion_run_default(motion);
    run.until = fmod(time, orbit->duration);
    motion_advance(&run, 1);
    const PendulumState *expected = &motion_now(motion)->state;
    g_assert_cmpfloat(fabs(pendulum_wrap_angle(state->theta1 - expected->theta1)), <, 1e-5);
    g_assert_cmpfloat(fabs(pendulum_wrap_angle(state->theta2 - expected->theta2)), <, 1e-5);
    g_assert_cmpfloat_with_epsilon(state->omega1, expected->omega1, 1e-5);
}

static void play_laps(Fixture *f, const Orbit *orbit, int laps)
{
    dp_player_shift_speed(f->player, 6);
    WAIT_UNTIL(f, fixture_frame(f)->time > laps * orbit->duration);
    dp_player_stop(f->player);
}

static void test_an_unstable_orbit_stays_closed(Fixture *f, gconstpointer data)
{
    const Orbit *orbit;
    DpTrajectory *trajectory = find_saddle(f, &orbit);
    g_autoptr(DpPhaseSampler) phase_sampler =
        dp_phase_sampler_new(f->player, dp_document_get_engine(f->document));
    dp_phase_sampler_set_active(phase_sampler, TRUE);
    play_laps(f, orbit, 100);
    const DpFrame *frame = fixture_frame(f);
    assert_on_orbit(f, orbit, frame->time, &frame->state);
    g_assert_cmpuint(dp_trajectory_get_count(trajectory), ==, orbit->period);

    size_t count;
    const MotionSample *samples = dp_player_get_samples(f->player, &count);
    g_assert_cmpuint(count, >, 1);
    for (size_t i = 0; i < count; i++)
        assert_on_orbit(f, orbit, samples[i].time, &samples[i].state);
    WAIT_UNTIL(f, (samples = dp_phase_sampler_get_samples(phase_sampler, &count), count > 0) &&
                      samples[count - 1].time == frame->time);
    for (size_t i = 0; i < count; i += 16)
        assert_on_orbit(f, orbit, samples[i].time, &samples[i].state);
}

static void test_the_ring_goes_round(Fixture *f, gconstpointer data)
{
    const Orbit *orbit;
    find_orbit(f, 9.7, (PendulumPoint){3.05, -2.7}, &orbit);
    g_assert_cmpint(orbit->period, ==, 2);
    for (uint64_t crossing = 0; crossing < 6; crossing++) {
        WAIT_UNTIL(f, fixture_frame(f)->crossings == crossing % 2 + 1);
        g_assert_cmpfloat(fixture_frame(f)->time, >, floor((double)crossing / 2) * orbit->duration);
    }
}

static void test_a_found_orbit_ends_a_solo(Fixture *f, gconstpointer data)
{
    const Orbit *orbit;
    DpTrajectory *saddle = find_saddle(f, &orbit);
    dp_map_set_solo(fixture_map(f), fixture_seed(f, 0.1, 0.2));
    find_saddle(f, &orbit);
    g_assert_true(dp_map_shows(fixture_map(f), saddle));
}

static void test_undecided_shares_are_named(Fixture *f, gconstpointer data)
{
    Share shares[25];
    double undecided[25] = {[3] = 20, [5] = 64, [7] = 40};
    for (size_t i = 0; i < G_N_ELEMENTS(shares); i++)
        shares[i] = (Share){(double)i + 1, 0.5, 256};
    const Model *model = dp_selection_get_model(f->selection);
    DpNotes *notes = dp_document_get_notes(f->document);
    g_autofree char *key = note_model_key(NOTE_SHARES, model);
    dp_notes_set_value(notes, key,
                       g_variant_new_fixed_array(G_VARIANT_TYPE("(ddd)"), shares,
                                                 G_N_ELEMENTS(shares), sizeof *shares));
    g_assert_null(dp_chaotic_share_describe_doubt(f->workspace->chaotic_share));

    g_autofree char *other_key = note_model_key("chaotic-share-undecided", model);
    dp_notes_set_value(notes, other_key,
                       g_variant_new_fixed_array(G_VARIANT_TYPE_DOUBLE, undecided,
                                                 G_N_ELEMENTS(undecided), sizeof *undecided));
    g_autofree char *doubt = dp_chaotic_share_describe_doubt(f->workspace->chaotic_share);
    g_assert_cmpstr(
        doubt, ==,
        "at energy 6, 64 of 256 starts are undecided, so the chaotic share may be as high as 0.75");
}

static void test_more_points_leaves_orbits_alone(Fixture *f, gconstpointer data)
{
    const Orbit *orbit;
    DpTrajectory *saddle = find_saddle(f, &orbit);
    DpTrajectory *other = fixture_seed(f, 0.1, 0.5);
    g_autoptr(GSimpleActionGroup) actions = g_simple_action_group_new();
    dp_workspace_add_actions(f->workspace, G_ACTION_MAP(actions));
    g_action_group_activate_action(G_ACTION_GROUP(actions), "more-points", NULL);
    g_assert_true(dp_trajectory_is_computing(other));
    g_assert_false(dp_trajectory_is_computing(saddle));
}

static void test_an_orbit_comes_back_in_its_lap(Fixture *f, gconstpointer data)
{
    const Orbit *orbit;
    find_saddle(f, &orbit);
    play_laps(f, orbit, 50);
    double time = fixture_frame(f)->time;
    fixture_restart(f);
    WAIT_UNTIL(f, fixture_frame(f)->time == time);
    assert_on_orbit(f, orbit, time, &fixture_frame(f)->state);
}

static gboolean is_any_busy(Fixture *f)
{
    gboolean busy = FALSE;
    for (guint i = 0; i < f->workspace->analyses->len; i++)
        busy |= batch_is_busy(((DpAnalysis *)g_ptr_array_index(f->workspace->analyses, i))->batch);
    return busy;
}

/* Returns the trace at the middle of the branch. */
static double middle_trace(Fixture *f)
{
    const TreeBranch *branch = dp_followed_orbit_get_chosen(f->workspace->followed_orbit, NULL);
    return branch ? tree_branch_step(branch, branch->steps->len / 2)->orbit->trace : INFINITY;
}

static void test_analysis_follows_the_atlas(Fixture *f, gconstpointer data)
{
    DpAutosave *autosave = fixture_autosave(f);
    const Orbit *first;
    find_orbit(f, 1, (PendulumPoint){0.05, -1}, &first);
    dp_followed_orbit_start(f->workspace->followed_orbit);
    dp_chaotic_share_measure(f->workspace->chaotic_share);
    g_assert_true(is_any_busy(f));

    g_assert_true(dp_autosave_create(autosave, data_path("other.atlas"), NULL));
    const Orbit *second;
    g_assert_false(is_any_busy(f));
    find_orbit(f, 1.9, (PendulumPoint){0, -1.54}, &second);
    g_autoptr(GArray) shares = dp_chaotic_share_get(f->workspace->chaotic_share);
    g_assert_cmpuint(shares->len, ==, 0);
    dp_followed_orbit_start(f->workspace->followed_orbit);

    /* Both atlases now have a branch of this model. */
    g_assert_true(dp_autosave_open(autosave, default_atlas_path(), NULL));
    g_assert_false(is_any_busy(f));
    WAIT_UNTIL(f, isfinite(middle_trace(f)));
    g_assert_cmpfloat(middle_trace(f), ==, first->trace);
}

static void follow_to_the_end(Fixture *f, double energy, PendulumPoint near)
{
    const Orbit *orbit;
    find_orbit(f, energy, near, &orbit);
    dp_followed_orbit_start(f->workspace->followed_orbit);
    WAIT_UNTIL(f, !is_any_busy(f));
}

static const char *chosen_name(Fixture *f)
{
    const TreeBranch *branch = dp_followed_orbit_get_chosen(f->workspace->followed_orbit, NULL);
    return branch ? branch->name : "";
}

static void test_every_tree_is_kept(Fixture *f, gconstpointer data)
{
    follow_to_the_end(f, 60, (PendulumPoint){0, 14.69});
    follow_to_the_end(f, 1, (PendulumPoint){0, -0.958});
    g_assert_cmpstr(chosen_name(f), ==, "B");
    follow_to_the_end(f, 64, (PendulumPoint){0, 15.2});
    g_assert_cmpstr(chosen_name(f), ==, "A");

    const GPtrArray *trees = dp_followed_orbit_get_trees(f->workspace->followed_orbit);
    g_assert_cmpuint(trees->len, ==, 2);
    g_autoptr(GVariant) before = g_variant_ref_sink(tree_to_variant(trees->pdata[1]));
    fixture_restart(f);
    trees = dp_followed_orbit_get_trees(f->workspace->followed_orbit);
    WAIT_UNTIL(f, trees->len == 2);
    g_autoptr(GVariant) after = g_variant_ref_sink(tree_to_variant(trees->pdata[1]));
    g_assert_cmpvariant(before, after);

    DpFollowedOrbit *followed = f->workspace->followed_orbit;
    g_assert_false(dp_followed_orbit_pick(followed, BRANCH_TRACE, (GraphPoint){1, 40},
                                          (GraphPoint){0.01, 0.01}));
    g_assert_true(dp_followed_orbit_pick(followed, BRANCH_TRACE, (GraphPoint){1.203, 0.73},
                                         (GraphPoint){0.01, 0.01}));
    WAIT_UNTIL(f, dp_selection_get_trajectory(f->selection) &&
                      dp_map_get_energy(fixture_map(f)) == 1.2);
    g_assert_cmpfloat_with_epsilon(
        dp_trajectory_get_orbit(dp_selection_get_trajectory(f->selection))->trace, 0.7236106, 1e-6);
}

/* As the first release wrote them. */
static void test_released_notes_open(void)
{
#define ORBIT(energy, jacobian) "(" #energy ", [(0.0, -1.0)], 5.5, " jacobian ", 0, 0, -0.9)"
    g_autoptr(DpNotes) notes = dp_notes_new();
    dp_notes_set(notes, "orbit", ORBIT(1.0, "(0.25, -2.0, 0.5, 0.0)"));
    g_autoptr(Orbit) orbit = orbit_from_notes(dp_notes_get_all(notes));
    g_assert_cmpfloat(orbit->trace, ==, 0.25);
    g_assert_cmpfloat_with_epsilon(orbit->rotation, 1 - acos(0.125) / (2 * G_PI), 1e-15);

    dp_notes_set(notes, "branch",
                 "[(" ORBIT(1.0, "(0.25, -2.0, 0.5, 0.0)") ", false), (" ORBIT(
                     1.4, "(1.0000000000002, 3.0, 0.0, 1.0)") ", true)]");
    Model model = model_default();
    g_autoptr(BranchTree) tree =
        tree_from_note(dp_notes_get_all(notes), "branch", &model, &(BranchRange){ORBIT_ENERGY});
    const BranchStep *last = tree_branch_step(branch_tree_get(tree, 0), 1);
    g_assert_cmpint(last->event, ==, BRANCH_PITCHFORK);
    g_assert_true(orbit_is_marginal(last->orbit));
}

static void test_note_keys_are_as_released(void)
{
    Model model = model_default();
    model.mass2 = 0.25;
    model.gravity = 9.81;
    model.section = PENDULUM_SECTION_THETA1;
    g_autofree char *key = note_model_key("branch", &model);
    g_assert_cmpstr(key, ==, "branch 1 0.25 1 1 9.81 1");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    fixture_add_test("/analysis/closed-orbit", test_an_unstable_orbit_stays_closed);
    fixture_add_test("/analysis/ring", test_the_ring_goes_round);
    fixture_add_test("/analysis/solo", test_a_found_orbit_ends_a_solo);
    fixture_add_test("/analysis/undecided-shares", test_undecided_shares_are_named);
    fixture_add_test("/analysis/more-points", test_more_points_leaves_orbits_alone);
    fixture_add_atlas_test("/analysis/orbit-comes-back", test_an_orbit_comes_back_in_its_lap);
    fixture_add_atlas_test("/analysis/follows-the-atlas", test_analysis_follows_the_atlas);
    fixture_add_atlas_test("/analysis/every-tree-is-kept", test_every_tree_is_kept);
    g_test_add_func("/analysis/released-notes", test_released_notes_open);
    g_test_add_func("/analysis/note-keys", test_note_keys_are_as_released);
    return g_test_run();
}
