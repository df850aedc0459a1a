/* When another program writes, replaces or deletes the open atlas. */
#include "atlas-fixture.h"

#include <glib/gstdio.h>

/* As `pendulum section` would. Returns what was stored. */
static AtlasTrajectory store(Atlas *atlas, double energy, double momentum, size_t count)
{
    Model model = model_default();
    g_autoptr(Motion) motion = motion_new_on_section(&model, &(PendulumIntegrator){0}, energy,
                                                     (PendulumPoint){0.1, momentum}, NULL);
    AtlasTrajectory trajectory = atlas_trajectory_for_motion(motion);
    g_autofree PendulumCrossing *crossings = g_new(PendulumCrossing, count);
    MotionRun run = motion_run_default(motion);
    run.crossings = crossings;
    run.capacity = count;
    motion_advance(&run, 1);
    g_assert_true(atlas_add_trajectory(atlas, &trajectory, NULL));
    g_assert_true(atlas_append(atlas, trajectory.id, crossings, count,
                               &(AtlasProgress){*motion_now(motion), run.outcome}, NULL));
    g_assert_true(atlas_commit(atlas, NULL));
    return trajectory;
}

/* The window opens an atlas of 150 points, which the returned writer still has. */
static Atlas *open_beside_writer(Fixture *f)
{
    Atlas *other = atlas_open(data_path("shared.atlas"), ATLAS_CREATE, NULL);
    store(other, 1, 0.2, 150);
    g_assert_true(dp_autosave_open(fixture_autosave(f), data_path("shared.atlas"), NULL));
    fixture_wait_for_loading(f);
    return other;
}

static void test_it_follows_a_writer(Fixture *f, gconstpointer data)
{
    Atlas *other = open_beside_writer(f);
    DpTrajectory *first = dp_map_get(fixture_map(f), 0);
    dp_trajectory_set_color(first, 0x123456);
    AtlasTrajectory renamed = store(other, 1, 0.2, 600);
    renamed.name = (char[]){"renamed"};
    g_assert_true(atlas_update_trajectory(other, &renamed, NULL));
    g_assert_true(atlas_set_note(other, renamed.id, "key", "text", NULL));
    store(other, 1, 0.4, 100);
    store(other, 2, 0.4, 100);

    WAIT_UNTIL(f, dp_map_count_points(fixture_map(f)) == 700 && !dp_map_is_loading(fixture_map(f)));
    assert_points_exact(first, 600);
    g_assert_cmpuint(g_list_model_get_n_items(dp_document_get_maps(f->document)), ==, 2);
    g_assert_nonnull(strstr(dp_autosave_get_save_error(fixture_autosave(f)), "in use by another"));

    atlas_close(other);
    fixture_restart(f);
    first = dp_map_get(fixture_map(f), 0);
    g_assert_cmphex(dp_trajectory_get_color(first), ==, 0x123456);
    g_assert_cmpstr(dp_trajectory_get_name(first), ==, "renamed");
    g_assert_cmpstr(dp_notes_get(dp_trajectory_get_notes(first), "key"), ==, "text");
    g_assert_cmpuint(count_saved_points(data_path("shared.atlas")), ==, 800);
}

/* All of this happens before the window has had a chance to look. */
static void test_it_never_shortens_what_it_has_not_seen(Fixture *f, gconstpointer data)
{
    Atlas *other = open_beside_writer(f);
    store(other, 1, 0.2, 6000);
    atlas_close(other);

    DpTrajectory *trajectory = dp_map_get(fixture_map(f), 0);
    dp_document_compute_more(f->document, trajectory);
    dp_document_clear_map(f->document, fixture_map(f));
    g_assert_true(dp_autosave_flush(fixture_autosave(f)));
    g_assert_cmpuint(count_saved_points(data_path("shared.atlas")), ==, 0);
    dp_history_undo(dp_document_get_history(f->document));
    fixture_restart(f);
    fixture_wait_for_loading(f);
    assert_points_exact(dp_map_get(fixture_map(f), 0), 6000);
}

static void test_a_start_added_on_both_sides_is_one(Fixture *f, gconstpointer data)
{
    Atlas *other = open_beside_writer(f);
    DpTrajectory *seeded = fixture_seed(f, 0.1, 0.4);
    dp_player_stop(f->player);
    store(other, 1, 0.4, 3000);
    atlas_close(other);
    g_assert_true(dp_autosave_flush(fixture_autosave(f)));
    fixture_wait_for_loading(f);
    g_assert_cmpuint(dp_map_get_size(fixture_map(f)), ==, 2);
    assert_points_exact(seeded, 3000);
}

static void copy_over(const char *from, const char *to)
{
    g_autofree char *bytes = NULL;
    gsize size;
    g_assert_true(g_file_get_contents(from, &bytes, &size, NULL));
    g_assert_true(
        g_file_set_contents_full(to, bytes, (gssize)size, G_FILE_SET_CONTENTS_NONE, 0666, NULL));
}

static void rename_over(const char *from, const char *to)
{
    g_assert_no_errno(g_rename(from, to));
}

static void delete (const char *from, const char *to)
{
    g_assert_no_errno(g_unlink(to));
}

/* The window has an atlas with one map loaded and one not, and other.atlas lies beside it. */
static void open_beside_other_file(Fixture *f, const char *path, gboolean other_has_more)
{
    Atlas *own = atlas_open(path, ATLAS_CREATE, NULL);
    g_unlink(data_path("other.atlas"));
    g_autoptr(Atlas) other = atlas_open(data_path("other.atlas"), ATLAS_CREATE, NULL);
    store(other, 3, 0.6, 70);
    for (int energy = 1; energy <= 2; energy++) {
        store(own, energy, 0.2, 100);
        if (other_has_more)
            store(other, energy, 0.2, 200);
    }
    atlas_close(own);
    g_assert_true(dp_autosave_open(fixture_autosave(f), path, NULL));
    fixture_wait_for_loading(f);
}

static void test_a_lost_file_is_noticed_and_its_work_rescued(Fixture *f, gconstpointer data)
{
    void (*const disturbances[])(const char *, const char *) = {copy_over, rename_over, delete};
    for (size_t i = 0; i < G_N_ELEMENTS(disturbances); i++) {
        const char *path = data_path("own.atlas");
        const char *rescued = data_path((char[]){(char)('a' + i), '\0'});
        g_unlink(path);
        open_beside_other_file(f, path, FALSE);
        disturbances[i](data_path("other.atlas"), path);
        dp_autosave_check_file(fixture_autosave(f));
        WAIT_UNTIL(f, dp_autosave_get_save_error(fixture_autosave(f)));
        g_assert_nonnull(strstr(dp_autosave_get_save_error(fixture_autosave(f)), "replaced"));
        g_assert_false(dp_autosave_may_leave(fixture_autosave(f)));

        dp_autosave_save_copy(fixture_autosave(f), rescued);
        g_assert_true(dp_autosave_flush(fixture_autosave(f)));
        WAIT_UNTIL(f, count_saved_points(rescued) == 200);
        if (disturbances[i] != delete)
            g_assert_cmpuint(count_saved_points(path), ==, 70);
    }
}

static void test_a_copy_that_has_everything_is_followed(Fixture *f, gconstpointer data)
{
    void (*const disturbances[])(const char *, const char *) = {copy_over, rename_over};
    for (size_t i = 0; i < G_N_ELEMENTS(disturbances); i++) {
        const char *path = data_path((char[]){(char)('a' + i), '\0'});
        open_beside_other_file(f, path, TRUE);
        disturbances[i](data_path("other.atlas"), path);
        fixture_seed(f, 0.1, 0.4);
        dp_player_stop(f->player);
        g_assert_true(dp_autosave_flush(fixture_autosave(f)));
        g_assert_cmpuint(count_saved_points(path), ==, 2470);
        fixture_wait_for_loading(f);
        assert_points_exact(dp_map_get(fixture_map(f), 0), 200);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    fixture_add_atlas_test("/autosave-sharing/follows-a-writer", test_it_follows_a_writer);
    fixture_add_atlas_test("/autosave-sharing/never-shortens",
                           test_it_never_shortens_what_it_has_not_seen);
    fixture_add_atlas_test("/autosave-sharing/added-on-both-sides",
                           test_a_start_added_on_both_sides_is_one);
    fixture_add_atlas_test("/autosave-sharing/lost-file",
                           test_a_lost_file_is_noticed_and_its_work_rescued);
    fixture_add_atlas_test("/autosave-sharing/fuller-copy",
                           test_a_copy_that_has_everything_is_followed);
    return g_test_run();
}
