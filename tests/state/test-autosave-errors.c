/* When the atlas cannot be written, or cannot be read. */
#include "atlas-fixture.h"

#include <glib/gstdio.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    NOBODY = 65534,
    FORMAT_LOW_BYTE = 63
};

static void seed(Fixture *f, double momentum)
{
    fixture_seed(f, 0.1, momentum);
    dp_player_stop(f->player);
}

static void assert_save_error(Fixture *f, const char *words)
{
    g_assert_false(dp_autosave_flush(fixture_autosave(f)));
    const char *save_error = dp_autosave_get_save_error(fixture_autosave(f));
    g_test_message("%s", save_error);
    g_assert_true(g_regex_match_simple(words, save_error, 0, 0));
}

static void wait_for_recovery(Fixture *f, guint64 points)
{
    WAIT_UNTIL(f, !dp_autosave_get_save_error(fixture_autosave(f)));
    g_assert_cmpuint(count_saved_points(dp_autosave_get_path(fixture_autosave(f))), ==, points);
}

static void save_elsewhere(Fixture *f, guint64 points)
{
    const char *path = data_path("rescued.atlas");
    g_unlink(path);
    dp_autosave_save_copy(fixture_autosave(f), path);
    wait_for_recovery(f, points);
    g_assert_cmpstr(dp_autosave_get_path(fixture_autosave(f)), ==, path);
}

static GBytes *read_default(void)
{
    g_autoptr(GFile) file = g_file_new_for_path(default_atlas_path());
    return g_file_load_bytes(file, NULL, NULL, NULL);
}

static void write_default(const void *bytes, size_t size)
{
    g_assert_true(g_file_set_contents(default_atlas_path(), bytes, (gssize)size, NULL));
}

static void test_full_disk(Fixture *f, gconstpointer data)
{
    seed(f, 0.2);
    g_assert_true(dp_autosave_flush(fixture_autosave(f)));
    g_autoptr(GBytes) before = read_default();
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){g_bytes_get_size(before), usual.rlim_max});

    seed(f, 0.4);
    assert_save_error(f, "full|space|large");
    dp_autosave_save_copy(fixture_autosave(f), data_path("no-room.atlas"));
    g_assert_false(dp_autosave_create(fixture_autosave(f), data_path("new.atlas"), NULL));
    g_assert_nonnull(dp_autosave_get_notice(fixture_autosave(f)));
    g_assert_false(g_file_test(data_path("no-room.atlas"), G_FILE_TEST_EXISTS));
    g_assert_cmpuint(count_saved_points(default_atlas_path()), ==, 2000);

    setrlimit(RLIMIT_FSIZE, &usual);
    wait_for_recovery(f, 4000);
    fixture_restart(f);
    fixture_wait_for_loading(f);
    assert_points_exact(dp_map_get(fixture_map(f), 1), 2000);
}

static void test_read_only_folder(Fixture *f, gconstpointer data)
{
    seed(f, 0.2);
    g_assert_true(dp_autosave_flush(fixture_autosave(f)));
    g_autofree char *folder = g_dir_make_tmp("read-only-XXXXXX", NULL);
    g_autofree char *path = g_build_filename(folder, "kept.atlas", NULL);
    dp_autosave_save_copy(fixture_autosave(f), path);
    g_assert_true(dp_autosave_flush(fixture_autosave(f)));
    g_chmod(path, 0666);
    g_chmod(folder, 0555);
    gboolean is_root = getuid() == 0; /* whom no permission stops */
    if (is_root)
        g_assert_no_errno(setresuid(NOBODY, NOBODY, 0));

    dp_autosave_discard_unsaved(fixture_autosave(f));
    g_assert_true(dp_autosave_open(fixture_autosave(f), path, NULL));
    fixture_wait_for_loading(f);
    dp_selection_set_energy(f->selection, 2, NULL);
    g_assert_true(dp_autosave_flush(fixture_autosave(f)));
    seed(f, 0.4);
    assert_save_error(f, "read-only|denied");

    if (is_root) {
        g_assert_no_errno(setresuid(0, 0, 0));
        prctl(PR_SET_DUMPABLE, 1); /* for the leak check */
    }
    g_chmod(folder, 0755);
    wait_for_recovery(f, 4000);
    g_unlink(path);
    g_rmdir(folder);
}

static void test_second_program(Fixture *f, gconstpointer data)
{
    seed(f, 0.2);
    dp_selection_set_energy(f->selection, 2, NULL);
    g_assert_true(dp_autosave_flush(fixture_autosave(f)));
    fixture_kill(f);
    g_autoptr(Atlas) other = atlas_open(default_atlas_path(), ATLAS_WRITE, NULL);
    fixture_launch(f);
    seed(f, 0.4);
    assert_save_error(f, "another program");

    g_autoptr(DpMap) unloaded = g_list_model_get_item(dp_document_get_maps(f->document), 0);
    save_elsewhere(f, 4000);
    g_assert_true(dp_map_is_loading(unloaded));
    g_assert_cmpuint(count_saved_points(default_atlas_path()), ==, 2000);
    dp_selection_set_map(f->selection, unloaded);
    fixture_wait_for_loading(f);
    assert_points_exact(dp_map_get(unloaded, 0), 2000);

    g_assert_true(dp_autosave_open(fixture_autosave(f), default_atlas_path(), NULL));
    seed(f, 0.6);
    assert_save_error(f, "another program");
    g_clear_pointer(&other, atlas_close);
    wait_for_recovery(f, 4000);
}

static void check_bad_default(Fixture *f, const void *bytes, size_t size, const char *words)
{
    g_autoptr(GSettings) settings = g_settings_get_child(f->workspace->settings, "atlas");
    g_settings_reset(settings, "last");
    fixture_kill(f);
    write_default(bytes, size);
    fixture_launch(f);
    g_assert_nonnull(dp_autosave_get_save_error(fixture_autosave(f)));
    seed(f, 0.4);
    assert_save_error(f, words);
    save_elsewhere(f, 2000);

    g_assert_false(dp_autosave_open(fixture_autosave(f), default_atlas_path(), NULL));
    g_assert_cmpuint(dp_map_count_points(fixture_map(f)), ==, 2000);
    g_autoptr(GBytes) after = read_default();
    g_assert_cmpmem(g_bytes_get_data(after, NULL), g_bytes_get_size(after), bytes, size);
}

static guint8 *make_sound_file(Fixture *f, size_t *size)
{
    seed(f, 0.2);
    g_assert_true(dp_autosave_flush(fixture_autosave(f)));
    return g_bytes_unref_to_data(read_default(), size);
}

static void test_bad_default_is_left_alone(Fixture *f, gconstpointer data)
{
    size_t size;
    g_autofree guint8 *bytes = make_sound_file(f, &size);
    check_bad_default(f, "my thesis", 9, "not an atlas");
    check_bad_default(f, bytes, size / 2, "damaged");
    bytes[FORMAT_LOW_BYTE] = 200;
    check_bad_default(f, bytes, size, "newer");
}

static void test_damaged_points_are_named_and_computed_anew(Fixture *f, gconstpointer data)
{
    size_t size;
    g_autofree guint8 *bytes = make_sound_file(f, &size);
    fixture_kill(f);
    bytes[size - 6000] ^= 1;
    write_default(bytes, size);
    fixture_launch(f);
    WAIT_UNTIL(f, dp_autosave_get_notice(fixture_autosave(f)));
    g_assert_true(dp_trajectory_is_unreadable(dp_map_get(fixture_map(f), 0)));

    g_unlink(default_atlas_path());
    seed(f, 0.4);
    assert_save_error(f, "deleted");
    save_elsewhere(f, 2000);
    fixture_restart(f);
    DpTrajectory *mended = dp_map_get(fixture_map(f), 0);
    WAIT_UNTIL(f, !dp_trajectory_is_computing(mended));
    assert_points_exact(mended, 2000);
}

static void test_damaged_points_are_recomputed_in_place(Fixture *f, gconstpointer data)
{
    size_t size;
    g_autofree guint8 *bytes = make_sound_file(f, &size);
    fixture_kill(f);
    bytes[size - 6000] ^= 1;
    write_default(bytes, size);
    fixture_launch(f);
    WAIT_UNTIL(f, dp_autosave_offers_recomputing(fixture_autosave(f)));
    g_assert_nonnull(strstr(dp_autosave_get_notice(fixture_autosave(f)), "trajectory “1”"));

    dp_document_recompute_unreadable(f->document);
    WAIT_UNTIL(f, !dp_trajectory_is_computing(dp_map_get(fixture_map(f), 0)));
    fixture_restart(f);
    WAIT_UNTIL(f,
               !dp_map_is_loading(fixture_map(f)) || dp_autosave_get_notice(fixture_autosave(f)));
    assert_points_exact(dp_map_get(fixture_map(f), 0), 2000);
}

static void test_missing_last_atlas(Fixture *f, gconstpointer data)
{
    g_assert_true(dp_autosave_create(fixture_autosave(f), data_path("away.atlas"), NULL));
    fixture_kill(f);
    g_unlink(data_path("away.atlas"));
    fixture_launch(f);
    g_assert_cmpstr(dp_autosave_get_path(fixture_autosave(f)), ==, default_atlas_path());
    g_assert_nonnull(strstr(dp_autosave_get_notice(fixture_autosave(f)), "away.atlas"));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    fixture_add_atlas_test("/autosave-errors/full-disk", test_full_disk);
    fixture_add_atlas_test("/autosave-errors/read-only-folder", test_read_only_folder);
    fixture_add_atlas_test("/autosave-errors/second-program", test_second_program);
    fixture_add_atlas_test("/autosave-errors/bad-default-is-left-alone",
                           test_bad_default_is_left_alone);
    fixture_add_atlas_test("/autosave-errors/damaged-points-are-named-and-computed-anew",
                           test_damaged_points_are_named_and_computed_anew);
    fixture_add_atlas_test("/autosave-errors/damaged-points-are-recomputed-in-place",
                           test_damaged_points_are_recomputed_in_place);
    fixture_add_atlas_test("/autosave-errors/missing-last-atlas", test_missing_last_atlas);
    return g_test_run();
}
