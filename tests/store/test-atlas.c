#include "store/atlas/atlas.h"

#include <glib/gstdio.h>
#include <math.h>
#include <signal.h>
#include <sqlite3.h>
#include <sys/resource.h>

static const char HOSTILE[] = "=1+1'); DROP TABLE map; -- <b>%s%n</b> \"θ\"\n";

static void remove_with_folder(gpointer path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_assert_cmpint(g_remove(path), ==, 0);
    g_assert_cmpint(g_rmdir(folder), ==, 0); /* no journal or temporary file is left */
    g_free(path);
}

static char *scratch(const char *name)
{
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
    char *path = g_build_filename(folder, name, NULL);
    g_test_queue_destroy(remove_with_folder, g_strdup(path));
    return path;
}

static Atlas *open_atlas(const char *path, AtlasAccess access)
{
    g_autoptr(GError) error = NULL;
    Atlas *atlas = atlas_open(path, access, &error);
    g_assert_no_error(error);
    return atlas;
}

static Motion *create_motion(double energy, double angle)
{
    Model model = model_default();
    return motion_new_on_section(&model, &(PendulumIntegrator){0}, energy,
                                 (PendulumPoint){angle, 0.1}, NULL);
}

static gint64 add(Atlas *atlas, const Motion *data)
{
    AtlasTrajectory trajectory = atlas_trajectory_for_motion(data);
    g_assert_true(atlas_add_trajectory(atlas, &trajectory, NULL));
    return trajectory.id;
}

static AtlasProgress advance(Motion *data, size_t count, Series *series)
{
    g_autofree PendulumCrossing *crossings = g_new(PendulumCrossing, count);
    MotionRun run = motion_run_default(data);
    run.crossings = crossings;
    run.capacity = count;
    motion_advance(&run, 1);
    g_assert_cmpuint(run.found, ==, count);
    series_append(series, crossings, count);
    return (AtlasProgress){*motion_now(data), run.outcome};
}

static void assert_same_points(const Series *a, const Series *b, size_t from)
{
    g_assert_cmpuint(series_count(a), ==, series_count(b));
    for (size_t i = from; i < series_count(a); i++) {
        PendulumCrossing first = series_get(a, i), second = series_get(b, i);
        g_assert_cmpmem(&first, sizeof first, &second, sizeof second);
    }
}

/* Its points from index `from` on, stored and to come, must be those of one run from the start. */
static void assert_resumes(Atlas *atlas, const AtlasTrajectory *trajectory, Motion *original,
                           size_t from)
{
    guint64 count = trajectory->progress.checkpoint.crossings;
    g_autoptr(Series) resumed = series_new();
    g_autoptr(Series) whole = series_new();
    g_autoptr(Motion) data = atlas_trajectory_create_motion(trajectory);
    g_assert_true(atlas_read_points(atlas, trajectory->id, 0, count, resumed, NULL));
    advance(data, 10, resumed);
    motion_rewind(original);
    advance(original, count + 10, whole);
    assert_same_points(resumed, whole, from);
}

static int count_rows(const char *path, const char *sql)
{
    sqlite3 *database;
    sqlite3_stmt *statement;
    g_assert_cmpint(sqlite3_open(path, &database), ==, SQLITE_OK);
    g_assert_cmpint(sqlite3_prepare_v2(database, sql, -1, &statement, NULL), ==, SQLITE_OK);
    int count = 0;
    while (sqlite3_step(statement) == SQLITE_ROW)
        count++;
    sqlite3_finalize(statement);
    sqlite3_close(database);
    return count;
}

/* Goes through the table, so that it covers a new parameter as it is. */
static void test_every_parameter_is_stored(void)
{
    static const char IS_FORMAT_1[] = "SELECT 1 FROM pragma_user_version WHERE user_version = 1";
    g_autofree char *path = scratch("a.atlas");
    g_autoptr(Atlas) atlas = open_atlas(path, ATLAS_CREATE);
    guint count = 0;
    for (int i = 0; i < MODEL_PARAMETER_COUNT; i++) {
        if (MODEL_PARAMETERS[i].dissipates)
            continue;
        Model model = model_default();
        model_set(&model, i, model_get(&model, i) + 1.0 / 3);
        g_autoptr(Motion) motion = motion_new_on_section(&model, &(PendulumIntegrator){0}, 1,
                                                         (PendulumPoint){0, 0.1}, NULL);
        gint64 id = add(atlas, motion);
        g_assert_cmpint(add(atlas, motion), ==, id);
        g_assert_cmpint(count_rows(path, IS_FORMAT_1), ==, i <= ATLAS_MODEL_COLUMNS);
        g_assert_true(atlas_commit(atlas, NULL));
        g_assert_cmpint(count_rows(path, IS_FORMAT_1), ==, i < ATLAS_MODEL_COLUMNS);

        g_autoptr(GArray) list = atlas_list_trajectories(atlas, 0, NULL);
        g_assert_cmpuint(list->len, ==, ++count);
        g_assert_true(model_equal(&g_array_index(list, AtlasTrajectory, count - 1).model, &model));
    }
}

static void test_unknown_parameter_is_a_newer_version(void)
{
    g_autofree char *path = scratch("a.atlas");
    g_autoptr(Atlas) writer = open_atlas(path, ATLAS_CREATE);
    g_autoptr(Motion) motion = create_motion(1, 0);
    add(writer, motion);
    g_assert_true(atlas_commit(writer, NULL));
    count_rows(path, "PRAGMA user_version = 2");
    count_rows(path, "UPDATE map SET system = 'planar stiffness=2'");

    g_autoptr(Atlas) atlas = open_atlas(path, ATLAS_READ);
    g_autoptr(GError) error = NULL;
    g_assert_null(atlas_list_maps(atlas, &error));
    g_assert_error(error, ATLAS_ERROR, ATLAS_ERROR_NEWER);
}

static void test_small_appends_coalesce(void)
{
    g_autofree char *path = scratch("a.atlas");
    g_autoptr(Atlas) atlas = open_atlas(path, ATLAS_CREATE);
    g_autoptr(Motion) data = create_motion(0.7, 0.3);
    g_autoptr(Series) series = series_new();
    gint64 id = add(atlas, data);
    for (int i = 0; i <= 300; i++) {
        AtlasProgress progress = advance(data, i < 300 ? 1 : 2100, series);
        g_assert_true(atlas_append_series(atlas, id, series, &progress, NULL));
    }
    g_assert_true(atlas_commit(atlas, NULL));
    g_assert_cmpint(count_rows(path, "SELECT 1 FROM chunk"), ==, 5);

    g_autoptr(Atlas) reader = open_atlas(path, ATLAS_READ);
    g_autoptr(GArray) list = atlas_list_trajectories(reader, 0, NULL);
    assert_resumes(reader, &g_array_index(list, AtlasTrajectory, 0), data, 0);
    g_autoptr(GArray) dots = atlas_sample_map(reader, 1, 50, NULL);
    g_assert_cmpuint(dots->len, ==, 50);
    g_assert_cmpfloat(g_array_index(dots, AtlasDot, 49).point.angle, ==,
                      series_get(series, 49).angle);
}

static void test_every_energy_is_rebuilt(void)
{
    static const double ENERGIES[] = {1e-12, 1e-5, 0.3, 1, 9, 1e4, 1e9};
    g_autofree char *path = scratch("a.atlas");
    g_autoptr(Atlas) atlas = open_atlas(path, ATLAS_CREATE);
    for (size_t i = 0; i < G_N_ELEMENTS(ENERGIES); i++) {
        Model model = model_default();
        PendulumPoint point = {fmin(0.2 * sqrt(ENERGIES[i]), 1), 0.3 * sqrt(ENERGIES[i])};
        g_autoptr(Motion) data =
            motion_new_on_section(&model, &(PendulumIntegrator){0}, ENERGIES[i], point, NULL);
        add(atlas, data);
        g_autoptr(GArray) list = atlas_list_trajectories(atlas, 0, NULL);
        assert_resumes(atlas, &g_array_index(list, AtlasTrajectory, i), data, 0);
    }
}

static void test_progress_goes_forward_without_gaps(void)
{
    g_autofree char *path = scratch("a.atlas");
    g_autoptr(Atlas) atlas = open_atlas(path, ATLAS_CREATE);
    g_autoptr(Motion) data = create_motion(1, 0.3);
    g_autoptr(Series) series = series_new();
    gint64 id = add(atlas, data);
    AtlasProgress early = advance(data, 3, series), late = advance(data, 3, series);
    g_assert_true(atlas_append_series(atlas, id, series, &late, NULL));
    g_assert_true(atlas_append_series(atlas, id, series, &early, NULL));
    g_assert_cmpint(add(atlas, data), ==, id);
    g_assert_true(atlas_commit(atlas, NULL));

    g_autoptr(Motion) other = create_motion(1, 0.1);
    add(atlas, other);
    g_autoptr(GError) error = NULL;
    AtlasProgress beyond = advance(data, 3, series);
    g_assert_false(atlas_append(atlas, id, &(PendulumCrossing){0}, 1, &beyond, &error));
    g_assert_error(error, ATLAS_ERROR, ATLAS_ERROR_FAILED);

    g_autoptr(GArray) list = atlas_list_trajectories(atlas, 0, NULL);
    g_assert_cmpuint(list->len, ==, 1);
    g_assert_cmpuint(g_array_index(list, AtlasTrajectory, 0).progress.checkpoint.crossings, ==, 6);
}

static void test_texts_stay_texts_and_go_with_their_owner(void)
{
    g_autofree char *path = scratch("file:?mode=memory '%s.atlas");
    g_autoptr(Atlas) atlas = open_atlas(path, ATLAS_CREATE);
    g_autoptr(Motion) data = create_motion(1, 0.3);
    AtlasTrajectory trajectory = atlas_trajectory_for_motion(data);
    g_assert_true(atlas_add_trajectory(atlas, &trajectory, NULL));
    trajectory.name = (char *)HOSTILE;
    g_assert_true(atlas_update_trajectory(atlas, &trajectory, NULL));
    g_assert_true(atlas_set_note(atlas, trajectory.id, HOSTILE, HOSTILE, NULL));
    g_assert_true(atlas_set_note(atlas, 0, "kept", "", NULL));
    g_assert_true(atlas_set_note(atlas, 0, "gone", "soon", NULL));
    g_assert_true(atlas_set_note(atlas, 0, "gone", NULL, NULL));

    g_autoptr(GArray) list = atlas_list_trajectories(atlas, trajectory.map, NULL);
    g_autoptr(GHashTable) notes = atlas_read_notes(atlas, trajectory.id, NULL);
    g_assert_cmpstr(g_array_index(list, AtlasTrajectory, 0).name, ==, HOSTILE);
    g_assert_cmpstr(g_hash_table_lookup(notes, HOSTILE), ==, HOSTILE);

    g_assert_true(atlas_remove_trajectory(atlas, trajectory.id, NULL));
    g_assert_true(atlas_commit(atlas, NULL));
    g_assert_cmpint(count_rows(path, "SELECT 1 FROM map"), ==, 0);
    g_assert_cmpint(count_rows(path, "SELECT 1 FROM note"), ==, 1);
}

static void test_one_writer(void)
{
    g_autofree char *path = scratch("a.atlas");
    Atlas *first = open_atlas(path, ATLAS_CREATE);
    atlas_close(open_atlas(path, ATLAS_READ));
    g_autoptr(GError) error = NULL;
    g_assert_null(atlas_open(path, ATLAS_WRITE, &error));
    g_assert_error(error, ATLAS_ERROR, ATLAS_ERROR_BUSY);
    atlas_close(first);
    atlas_close(open_atlas(path, ATLAS_WRITE));
}

static void test_copy_replaces_only_an_idle_atlas(void)
{
    g_autofree char *path = scratch("a.atlas"), *copy = scratch("b.atlas"),
                    *text = scratch("c.atlas");
    g_autoptr(Atlas) atlas = open_atlas(path, ATLAS_CREATE);
    for (int count = 1; count <= 2; count++) {
        g_autoptr(Motion) data = create_motion(1, 0.1 * count);
        add(atlas, data);
        g_assert_true(atlas_commit(atlas, NULL));
        g_assert_true(atlas_save_copy(atlas, copy, NULL));
        g_autoptr(Atlas) reader = open_atlas(copy, ATLAS_READ);
        g_autoptr(GArray) list = atlas_list_trajectories(reader, 0, NULL);
        g_assert_cmpuint(list->len, ==, count);
    }
    GStatBuf status;
    g_assert_no_errno(g_chmod(copy, 0600));
    g_assert_true(atlas_save_copy(atlas, copy, NULL));
    g_assert_no_errno(g_stat(copy, &status));
    g_assert_cmpint(status.st_mode & 0777, ==, 0600);

    g_autoptr(GError) busy = NULL;
    g_autoptr(GError) foreign = NULL;
    g_assert_true(g_file_set_contents(text, "a thesis", -1, NULL));
    g_assert_false(atlas_save_copy(atlas, path, &busy));
    g_assert_error(busy, ATLAS_ERROR, ATLAS_ERROR_BUSY);
    g_assert_false(atlas_save_copy(atlas, text, &foreign));
    g_assert_error(foreign, ATLAS_ERROR, ATLAS_ERROR_FOREIGN);
}

static void test_saving_carries_on_after_a_full_disk(void)
{
    g_autofree char *path = scratch("a.atlas");
    g_autoptr(Atlas) atlas = open_atlas(path, ATLAS_CREATE);
    g_autoptr(Motion) data = create_motion(1, 0.3);
    g_autoptr(Series) series = series_new();
    gint64 id = add(atlas, data);
    g_assert_true(atlas_commit(atlas, NULL));
    AtlasProgress progress = advance(data, 3000, series);

    struct rlimit old;
    getrlimit(RLIMIT_FSIZE, &old);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){100000, old.rlim_max});
    g_autoptr(GError) error = NULL;
    if (atlas_append_series(atlas, id, series, &progress, &error))
        atlas_commit(atlas, &error);
    setrlimit(RLIMIT_FSIZE, &old);
    g_assert_error(error, ATLAS_ERROR, ATLAS_ERROR_FULL);

    g_assert_true(atlas_append_series(atlas, id, series, &progress, NULL));
    g_assert_true(atlas_commit(atlas, NULL));
    g_autoptr(GArray) list = atlas_list_trajectories(atlas, 0, NULL);
    assert_resumes(atlas, &g_array_index(list, AtlasTrajectory, 0), data, 0);
}

static const char *fixture_path(void)
{
    return g_test_get_filename(G_TEST_DIST, "fixtures", "format-1.atlas", NULL);
}

/* If a change to the core fails this test, raise ATLAS_NUMERICS, and add a fixture made with the
 * new numerics. This one must then still open whole. */
static void test_format_1(void)
{
    g_autoptr(Atlas) atlas = open_atlas(fixture_path(), ATLAS_READ);
    g_autoptr(GArray) maps = atlas_list_maps(atlas, NULL);
    g_autoptr(GArray) list = atlas_list_trajectories(atlas, 0, NULL);
    g_autoptr(GArray) shards = atlas_list_shards(atlas, NULL);
    g_autoptr(GHashTable) notes = atlas_read_notes(atlas, 0, NULL);
    g_autoptr(GHashTable) first_notes = atlas_read_notes(atlas, 1, NULL);
    g_assert_cmpuint(maps->len, ==, 5);
    g_assert_cmpuint(list->len, ==, 10);
    g_assert_cmpuint(shards->len, ==, 8);
    g_assert_cmpstr(g_hash_table_lookup(notes, "remark"), ==, "of the atlas");
    g_assert_cmpstr(g_hash_table_lookup(first_notes, "remark"), ==, "of a trajectory");

    guint resumed = 0;
    for (guint i = 0; i < list->len; i++) {
        const AtlasTrajectory *trajectory = &g_array_index(list, AtlasTrajectory, i);
        g_autoptr(Motion) data = atlas_trajectory_create_motion(trajectory);
        if (atlas_trajectory_can_extend(trajectory) && trajectory->energy > 0) {
            /* A stored angle has the last bit that another machine's atan2() gave it. */
            assert_resumes(atlas, trajectory, data, trajectory->progress.checkpoint.crossings);
            resumed++;
        }
    }
    g_assert_cmpuint(resumed, ==, 8);
}

static gboolean read_trajectory(Atlas *atlas, const AtlasTrajectory *trajectory, GError **error)
{
    g_autoptr(Motion) data = atlas_trajectory_create_motion(trajectory);
    g_assert_true(g_utf8_validate(trajectory->name, -1, NULL));
    MotionRun run = motion_run_default(data);
    run.steps = 20;
    motion_advance(&run, 1);

    g_autoptr(Series) series = series_new();
    g_autoptr(GHashTable) notes = atlas_read_notes(atlas, trajectory->id, error);
    g_autoptr(GArray) dots = notes ? atlas_sample_map(atlas, trajectory->map, 30, error) : NULL;
    return dots && atlas_read_points(atlas, trajectory->id, 0,
                                     trajectory->progress.checkpoint.crossings, series, error);
}

static gboolean use_all(const char *path, GError **error)
{
    g_autoptr(Atlas) atlas = atlas_open(path, ATLAS_WRITE, error);
    g_autoptr(GArray) maps = atlas ? atlas_list_maps(atlas, error) : NULL;
    g_autoptr(GArray) shards = maps ? atlas_list_shards(atlas, error) : NULL;
    g_autoptr(GArray) list = shards ? atlas_list_trajectories(atlas, 0, error) : NULL;
    gboolean done = list != NULL;
    for (guint i = 0; done && i < list->len; i++) {
        AtlasTrajectory *trajectory = &g_array_index(list, AtlasTrajectory, i);
        trajectory->progress.checkpoint.crossings++;
        done = atlas_append(atlas, trajectory->id, &(PendulumCrossing){0}, 1, &trajectory->progress,
                            error) &&
               read_trajectory(atlas, trajectory, error);
    }
    return done;
}

static void test_mutations(void)
{
    g_autofree char *original = NULL, *path = scratch("mutant.atlas");
    gsize size;
    g_assert_true(g_file_get_contents(fixture_path(), &original, &size, NULL));
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    guint refused = 0, rounds = 300;
    for (guint round = 0; round < rounds; round++) {
        g_autofree char *bytes = g_memdup2(original, size);
        for (int changes = g_rand_int_range(random, 1, 4); changes > 0;) {
            int at = g_rand_int_range(random, 1, (int)size);
            /* Most zeros are free space, and most other bytes are points. */
            if (original[at] && (at < 49152 || g_rand_int_range(random, 0, 20) == 0)) {
                bytes[at - g_rand_int_range(random, 0, 2)] = (char)g_rand_int(random);
                changes--;
            }
        }
        g_assert_true(g_file_set_contents_full(path, bytes, (gssize)size, 0, 0600, NULL));
        g_autoptr(GError) error = NULL;
        if (!use_all(path, &error)) {
            g_assert_true(error->domain == ATLAS_ERROR);
            g_assert_true(g_utf8_validate(error->message, -1, NULL));
            refused++;
        }
    }
    g_assert_cmpuint(refused, >, rounds / 2);
    g_assert_cmpuint(refused, <, rounds);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/atlas/every-parameter", test_every_parameter_is_stored);
    g_test_add_func("/atlas/unknown-parameter", test_unknown_parameter_is_a_newer_version);
    g_test_add_func("/atlas/small-appends-coalesce", test_small_appends_coalesce);
    g_test_add_func("/atlas/every-energy-is-rebuilt", test_every_energy_is_rebuilt);
    g_test_add_func("/atlas/progress", test_progress_goes_forward_without_gaps);
    g_test_add_func("/atlas/texts", test_texts_stay_texts_and_go_with_their_owner);
    g_test_add_func("/atlas/one-writer", test_one_writer);
    g_test_add_func("/atlas/copy", test_copy_replaces_only_an_idle_atlas);
    g_test_add_func("/atlas/full-disk", test_saving_carries_on_after_a_full_disk);
    g_test_add_func("/atlas/format-1", test_format_1);
    g_test_add_func("/atlas/mutations", test_mutations);
    return g_test_run();
}
