/* What comes back from the atlas. */
#include "app/state/atlas/thumbnail.h"
#include "app/state/live/filler.h"
#include "atlas-fixture.h"

static const char HOSTILE[] = "<b>'; DROP TABLE map; -- %s%n \"θ\"\n=1+1";

static DpTrajectory *get(Fixture *f, guint position)
{
    return dp_map_get(fixture_map(f), position);
}

static DpTrajectory *seed_still(Fixture *f, double momentum)
{
    DpTrajectory *trajectory = fixture_seed(f, 0.1, momentum);
    dp_player_stop(f->player);
    return trajectory;
}

static void extend(Fixture *f, DpTrajectory *trajectory, size_t count)
{
    dp_trajectory_extend(trajectory, dp_document_get_engine(f->document), count, ENGINE_NORMAL);
}

static void test_trajectories_come_back(Fixture *f, gconstpointer data)
{
    DpTrajectory *first = seed_still(f, 0.2);
    DpTrajectory *second = seed_still(f, 0.4);
    DpTrajectory *third = seed_still(f, 0.6);
    DpTrajectory *fourth = seed_still(f, 0.8);
    dp_notes_set(dp_trajectory_get_notes(first), "gone", "soon");
    dp_notes_set(dp_document_get_notes(f->document), "gone", "soon");
    dp_document_remove(f->document, dp_selection_get_map(f->selection), third);
    dp_document_remove(f->document, dp_selection_get_map(f->selection), second);
    g_assert_true(dp_autosave_flush(fixture_autosave(f)));
    g_assert_cmpuint(count_saved_points(default_atlas_path()), ==, 4000);

    dp_history_undo(dp_document_get_history(f->document));
    dp_trajectory_set_name(first, HOSTILE);
    dp_document_recolor(f->document, dp_selection_get_map(f->selection), first, 0x123456);
    dp_trajectory_set_visible(fourth, FALSE);
    dp_notes_set(dp_trajectory_get_notes(first), "gone", NULL);
    dp_notes_set(dp_trajectory_get_notes(first), HOSTILE, HOSTILE);
    dp_notes_set(dp_document_get_notes(f->document), "gone", NULL);
    dp_notes_set(dp_document_get_notes(f->document), "orbits", "[1, 2]");
    double energy_error = dp_trajectory_get_energy_error(first);

    fixture_restart(f);
    g_assert_cmpuint(dp_map_get_size(fixture_map(f)), ==, 3);
    g_assert_cmpstr(dp_trajectory_get_name(get(f, 0)), ==, HOSTILE);
    g_assert_cmpstr(dp_trajectory_get_name(get(f, 1)), ==, "2");
    g_assert_cmphex(dp_trajectory_get_color(get(f, 0)), ==, 0x123456);
    g_assert_cmpfloat(dp_trajectory_get_energy_error(get(f, 0)), ==, energy_error);
    g_assert_false(dp_trajectory_get_visible(get(f, 2)));
    g_assert_cmpstr(dp_notes_get(dp_trajectory_get_notes(get(f, 0)), HOSTILE), ==, HOSTILE);
    g_assert_null(dp_notes_get(dp_trajectory_get_notes(get(f, 0)), "gone"));
    g_assert_cmpstr(dp_notes_get(dp_document_get_notes(f->document), "orbits"), ==, "[1, 2]");
    g_assert_cmpuint(g_hash_table_size(dp_notes_get_all(dp_document_get_notes(f->document))), ==,
                     1);
    fixture_wait_for_loading(f);
    assert_points_exact(get(f, 1), 2000);
}

static void test_view_state_comes_back(Fixture *f, gconstpointer data)
{
    const Viewport view = {-0.25, 0.1, 0.3, 0.7};
    const PendulumState pose = {0.3, -0.7, 0.1, 1.0 / 3};
    seed_still(f, 0.2);
    dp_map_set_solo(fixture_map(f), seed_still(f, 0.4));
    dp_map_zoom_to(fixture_map(f), &view, TRUE);
    fixture_restart(f);
    g_assert_true(dp_selection_get_trajectory(f->selection) == get(f, 1));

    Model model = model_default();
    model.mass2 = 3;
    dp_selection_set_model(f->selection, &model, NULL);
    dp_selection_set_pose(f->selection, &pose, NULL);
    dp_selection_set_integrator(f->selection, &(PendulumIntegrator){PENDULUM_HEUN, 1e-3}, NULL);
    fixture_restart(f);
    g_assert_cmpmem(&fixture_frame(f)->state, sizeof pose, &pose, sizeof pose);
    g_assert_true(dp_map_matches(fixture_map(f), &model, model_energy(&model, &pose)));
    g_assert_cmpfloat(dp_selection_get_integrator(f->selection)->step, ==, 1e-3);

    g_autoptr(DpMap) other = g_list_model_get_item(dp_document_get_maps(f->document), 0);
    g_assert_true(viewport_equal(dp_map_get_viewport(other), &view));
    g_assert_true(dp_map_get_solo(other) == dp_map_get(other, 1));
}

static void test_the_selection_comes_back_at_its_time(Fixture *f, gconstpointer data)
{
    fixture_seed(f, 0.1, 0.2);
    WAIT_UNTIL(f, fixture_frame(f)->crossings >= 3);
    dp_player_stop(f->player);
    DpFrame left = *fixture_frame(f);
    fixture_restart(f);
    fixture_restart(f); /* while it is still winding on */
    WAIT_UNTIL(f, fixture_frame(f)->time == left.time);
    g_assert_cmpmem(&fixture_frame(f)->state, sizeof left.state, &left.state, sizeof left.state);
    g_assert_cmpuint(fixture_frame(f)->crossings, ==, left.crossings);
    g_assert_false(dp_player_get_playing(f->player));
}

static void test_fill_waits_for_all_points(Fixture *f, gconstpointer data)
{
    DpTrajectory *trajectory = seed_still(f, 0.2);
    extend(f, trajectory, 20000);
    WAIT_UNTIL(f, !dp_trajectory_is_computing(trajectory));
    fixture_restart(f);
    const Series *series = dp_trajectory_get_series(get(f, 0));
    dp_filler_start(f->workspace->filler);
    g_assert_false(dp_filler_is_busy(f->workspace->filler));
    g_assert_nonnull(strstr(f->message, "still loading"));

    WAIT_UNTIL(f, series_count(series) > 0);
    g_assert_true(dp_map_is_loading(fixture_map(f))); /* and shows a part */
    fixture_wait_for_loading(f);
    assert_points_exact(get(f, 0), 20000);
    dp_filler_start(f->workspace->filler);
    g_assert_true(dp_filler_is_busy(f->workspace->filler));
}

static void test_saves_by_itself_and_then_sleeps(Fixture *f, gconstpointer data)
{
    seed_still(f, 0.2);
    WAIT_UNTIL(f, count_saved_points(default_atlas_path()) == 2000);
    WAIT_UNTIL(f, !g_main_context_find_source_by_user_data(NULL, fixture_autosave(f)));
    fixture_kill(f);
    fixture_launch(f);
    g_assert_cmpuint(dp_map_count_points(fixture_map(f)), ==, 2000);
}

static void test_a_run_resumes_to_the_bit(Fixture *f, gconstpointer data)
{
    extend(f, seed_still(f, 0.2), 9000);
    DpTrajectory *paused = seed_still(f, 0.4);
    extend(f, paused, 1000000);
    dp_trajectory_pause(paused);
    extend(f, get(f, 0), 30000);
    dp_selection_set_energy(f->selection, 2, NULL);
    fixture_restart(f);

    /* The map is not the current one, and still its run goes on and is saved. */
    WAIT_UNTIL(f, count_saved_points(default_atlas_path()) == 32000);
    dp_selection_set_energy(f->selection, 1, NULL);
    g_assert_false(dp_trajectory_is_computing(get(f, 1)));
    assert_points_exact(get(f, 0), 30000);
}

static void test_points_found_while_loading_follow_the_stored(Fixture *f, gconstpointer data)
{
    seed_still(f, 0.2);
    dp_selection_set_energy(f->selection, 2, NULL);
    fixture_restart(f);
    g_autoptr(DpMap) map = g_list_model_get_item(dp_document_get_maps(f->document), 0);
    DpTrajectory *trajectory = dp_map_get(map, 0);

    /* As the player would bring them: from the start, and past the stored end. */
    g_autoptr(Motion) cursor = motion_copy(dp_trajectory_get_motion(trajectory));
    g_autofree PendulumCrossing *crossings = g_new(PendulumCrossing, 1500);
    motion_rewind(cursor);
    for (int i = 0; i < 2; i++) {
        MotionRun run = motion_run_default(cursor);
        run.crossings = crossings;
        run.capacity = 1500;
        motion_advance(&run, 1);
        dp_trajectory_take_delivery(trajectory,
                                    &(Delivery){crossings, run.found, *motion_now(cursor)});
    }
    g_assert_true(dp_trajectory_is_loading(trajectory));
    g_assert_cmpuint(dp_trajectory_get_count(trajectory), ==, 0);

    g_assert_true(dp_autosave_flush(fixture_autosave(f)));
    g_assert_cmpuint(count_saved_points(default_atlas_path()), ==, 3000);
    assert_points_exact(trajectory, 3000);
}

static void test_removal_before_loading_can_be_undone(Fixture *f, gconstpointer data)
{
    seed_still(f, 0.2);
    fixture_restart(f);
    g_assert_true(dp_map_is_loading(fixture_map(f)));
    dp_document_clear_map(f->document, dp_selection_get_map(f->selection));
    g_assert_true(dp_autosave_flush(fixture_autosave(f)));
    g_assert_cmpuint(count_saved_points(default_atlas_path()), ==, 0);

    dp_history_undo(dp_document_get_history(f->document));
    fixture_restart(f);
    fixture_wait_for_loading(f);
    assert_points_exact(get(f, 0), 2000);
}

static void test_new_open_and_copy(Fixture *f, gconstpointer data)
{
    seed_still(f, 0.2);
    dp_notes_set(dp_document_get_notes(f->document), "orbits", "[]");
    dp_autosave_save_copy(fixture_autosave(f), data_path("copy.atlas"));
    g_assert_true(dp_autosave_create(fixture_autosave(f), data_path("new.atlas"), NULL));
    g_assert_cmpuint(dp_map_get_size(fixture_map(f)), ==, 0);
    g_assert_null(dp_notes_get(dp_document_get_notes(f->document), "orbits"));
    g_assert_false(dp_history_can_undo(dp_document_get_history(f->document)));
    g_assert_false(dp_autosave_create(fixture_autosave(f), data_path("copy.atlas"), NULL));

    g_assert_true(dp_autosave_open(fixture_autosave(f), data_path("copy.atlas"), NULL));
    g_assert_true(dp_autosave_open(fixture_autosave(f), data_path("copy.atlas"), NULL));
    g_assert_null(dp_autosave_get_save_error(fixture_autosave(f)));
    seed_still(f, 0.4);
    fixture_restart(f);
    g_assert_cmpstr(dp_autosave_get_path(fixture_autosave(f)), ==, data_path("copy.atlas"));
    g_assert_cmpuint(dp_map_count_points(fixture_map(f)), ==, 4000);
    g_assert_cmpuint(count_saved_points(default_atlas_path()), ==, 2000);
    g_assert_cmpuint(count_saved_points(data_path("new.atlas")), ==, 0);
}

static void keep_image(GObject *source, GAsyncResult *result, gpointer image)
{
    *(cairo_surface_t **)image = dp_thumbnail_finish(result);
}

static int count_thumbnail_pixels(Fixture *f, DpMap *map, Color color)
{
    g_autoptr(cairo_surface_t) image = NULL;
    dp_thumbnail_make(f->workspace->autosave, map, &(DpThumbnailStyle){64, 64}, NULL, keep_image,
                      &image);
    WAIT_UNTIL(f, image);
    const guint32 *pixels = (gpointer)cairo_image_surface_get_data(image);
    int count = 0;
    for (int i = 0; i < 64 * 64; i++)
        count += pixels[i] == (0xFF000000 | color);
    return count;
}

static void test_thumbnail_needs_no_loading(Fixture *f, gconstpointer data)
{
    Color color = dp_trajectory_get_color(seed_still(f, 0.2));
    g_assert_cmpint(count_thumbnail_pixels(f, fixture_map(f), color), >, 30);
    dp_selection_set_energy(f->selection, 2, NULL);
    fixture_restart(f);
    g_autoptr(DpMap) map = g_list_model_get_item(dp_document_get_maps(f->document), 0);
    g_assert_cmpint(count_thumbnail_pixels(f, map, color), >, 30);
    g_assert_true(dp_map_is_loading(map));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    fixture_add_atlas_test("/autosave/trajectories-come-back", test_trajectories_come_back);
    fixture_add_atlas_test("/autosave/view-state-comes-back", test_view_state_comes_back);
    fixture_add_atlas_test("/autosave/selection-comes-back",
                           test_the_selection_comes_back_at_its_time);
    fixture_add_atlas_test("/autosave/fill-waits", test_fill_waits_for_all_points);
    fixture_add_atlas_test("/autosave/saves-by-itself-and-then-sleeps",
                           test_saves_by_itself_and_then_sleeps);
    fixture_add_atlas_test("/autosave/a-run-resumes-to-the-bit", test_a_run_resumes_to_the_bit);
    fixture_add_atlas_test("/autosave/points-found-while-loading-follow-the-stored",
                           test_points_found_while_loading_follow_the_stored);
    fixture_add_atlas_test("/autosave/removal-before-loading-can-be-undone",
                           test_removal_before_loading_can_be_undone);
    fixture_add_atlas_test("/autosave/new-open-and-copy", test_new_open_and_copy);
    fixture_add_atlas_test("/autosave/thumbnail-needs-no-loading", test_thumbnail_needs_no_loading);
    return g_test_run();
}
