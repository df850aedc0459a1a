#include "atlas-fixture.h"

#include <ftw.h>
#include <stdio.h>

DpAutosave *fixture_autosave(Fixture *fixture)
{
    return fixture->workspace->autosave;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    return remove(path);
}

static void start_autosave(Fixture *fixture)
{
    DpWorkspace *workspace = fixture->workspace;
    workspace->autosave =
        dp_autosave_new(workspace->selection, workspace->settings, workspace->notifier);
    dp_autosave_resume(workspace->autosave);
}

static void run(Fixture *fixture, gconstpointer test)
{
    start_autosave(fixture);
    g_assert_null(dp_autosave_get_save_error(fixture_autosave(fixture)));
    (*(FixtureTest *const *)test)(fixture, NULL);
    fixture_kill(fixture);
    g_assert_no_errno(nftw(g_get_user_data_dir(), remove_entry, 4, FTW_DEPTH | FTW_PHYS));
}

/* G_TEST_OPTION_ISOLATE_DIRS would do this, but it leaks. Each test makes the folder anew. */
static void choose_data_folder(void)
{
    g_autofree char *folder = g_dir_make_tmp("atlas-XXXXXX", NULL);
    g_setenv("XDG_DATA_HOME", folder, TRUE);
    g_assert_cmpstr(g_get_user_data_dir(), ==, folder);
}

void fixture_add_atlas_test(const char *path, FixtureTest *test)
{
    static FixtureTest *tests[32];
    static size_t count;
    g_assert(count < G_N_ELEMENTS(tests));
    if (count == 0)
        choose_data_folder();
    tests[count] = test;
    fixture_add_data_test(path, run, &tests[count++]);
}

void fixture_kill(Fixture *fixture)
{
    g_assert_finalize_object(g_steal_pointer(&fixture->workspace->autosave));
}

void fixture_launch(Fixture *fixture)
{
    fixture_renew_workspace(fixture);
    start_autosave(fixture);
}

void fixture_restart(Fixture *fixture)
{
    g_assert_true(dp_autosave_flush(fixture_autosave(fixture)));
    fixture_kill(fixture);
    fixture_launch(fixture);
}

const char *data_path(const char *name)
{
    g_autofree char *path = g_build_filename(g_get_user_data_dir(), name, NULL);
    return g_intern_string(path);
}

const char *default_atlas_path(void)
{
    g_autofree char *path = dp_autosave_make_default_path();
    return g_intern_string(path);
}

guint64 count_saved_points(const char *path)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Atlas) atlas = atlas_open(path, ATLAS_READ, &error);
    g_assert_no_error(error);
    g_autoptr(GArray) maps = atlas_list_maps(atlas, &error);
    g_assert_no_error(error);
    guint64 points = 0;
    for (guint i = 0; i < maps->len; i++)
        points += g_array_index(maps, AtlasMap, i).points;
    return points;
}

void fixture_wait_for_loading(Fixture *fixture)
{
    WAIT_UNTIL(fixture, !dp_map_is_loading(fixture_map(fixture)));
}

void assert_points_exact(DpTrajectory *trajectory, size_t count)
{
    g_autoptr(Motion) data = motion_copy(dp_trajectory_get_motion(trajectory));
    g_autofree PendulumCrossing *expected = g_new(PendulumCrossing, count);
    motion_rewind(data);
    MotionRun whole = motion_run_default(data);
    whole.crossings = expected;
    whole.capacity = count;
    motion_advance(&whole, 1);

    g_assert_cmpuint(dp_trajectory_get_count(trajectory), ==, count);
    for (size_t i = 0; i < count; i++) {
        PendulumCrossing found = series_get(dp_trajectory_get_series(trajectory), i);
        g_assert_cmpmem(&found, sizeof found, &expected[i], sizeof found);
    }
}
