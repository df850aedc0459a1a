/* What other programs, and other parts of this one, may do to the file of an open atlas. */
#include "scratch.h"
#include "store/atlas/atlas.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <sqlite3.h>

enum {
    PAST_THE_CACHE = 1000000 /* points */
};

static void add_points(Atlas *atlas, double angle, size_t count)
{
    Model model = model_default();
    PendulumState start = {angle, 0, 0, 0};
    g_autoptr(Series) none = series_new();
    AtlasTrajectory trajectory =
        atlas_trajectory_for_import(&model, model_energy(&model, &start), &start, none);
    g_autofree PendulumCrossing *crossings = g_new0(PendulumCrossing, count);
    g_assert_true(atlas_add_trajectory(atlas, &trajectory, NULL));
    g_assert_true(atlas_append(atlas, trajectory.id, crossings, count,
                               &(AtlasProgress){{.crossings = count}}, NULL));
}

static Atlas *create(const char *path, double angle)
{
    Atlas *atlas = atlas_open(path, ATLAS_CREATE, NULL);
    add_points(atlas, angle, 10);
    g_assert_true(atlas_commit(atlas, NULL));
    return atlas;
}

static GBytes *read_file(const char *path)
{
    char *bytes;
    gsize size;
    g_assert_true(g_file_get_contents(path, &bytes, &size, NULL));
    return g_bytes_new_take(bytes, size);
}

/* As cp does it: the file stays, and its contents change. */
static void overwrite(const char *path, GBytes *contents)
{
    FILE *file = fopen(path, "wbe");
    fwrite(g_bytes_get_data(contents, NULL), 1, g_bytes_get_size(contents), file);
    g_assert_no_errno(fclose(file));
}

/* Another descriptor of this process finds the same locks as another program would. */
static gboolean is_reserved(const char *path)
{
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    struct flock lock = {.l_type = F_WRLCK, .l_start = 0x40000001, .l_len = 1};
    g_assert_no_errno(fcntl(descriptor, F_OFD_GETLK, &lock));
    g_close(descriptor, NULL);
    return lock.l_type != F_UNLCK;
}

static void test_locks_outlast_other_descriptors(void)
{
    g_autofree char *path = scratch_path("locked.atlas");
    g_autoptr(Atlas) atlas = create(path, 0.1);
    g_assert_false(is_reserved(path));
    add_points(atlas, 0.2, 10);
    g_bytes_unref(read_file(path));
    g_assert_null(atlas_open(path, ATLAS_WRITE, NULL));
    atlas_close(atlas_open(path, ATLAS_READ, NULL));
    g_assert_true(is_reserved(path));
    g_assert_true(atlas_commit(atlas, NULL));
    g_assert_false(is_reserved(path));
}

static void test_sqlite_honours_the_locks(void)
{
    g_autofree char *path = scratch_path("shared.atlas");
    g_autoptr(Atlas) atlas = create(path, 0.1);
    sqlite3 *tool;
    sqlite3_open(path, &tool);
    add_points(atlas, 0.2, 10);
    g_assert_cmpint(sqlite3_exec(tool, "SELECT * FROM map", NULL, NULL, NULL), ==, SQLITE_OK);
    g_assert_cmpint(sqlite3_exec(tool, "BEGIN IMMEDIATE", NULL, NULL, NULL), ==, SQLITE_BUSY);

    /* A large change goes to the file before its commit, and readers must wait. */
    add_points(atlas, 0.3, PAST_THE_CACHE);
    GStatBuf status;
    g_stat(path, &status);
    g_assert_cmpint(status.st_size, >, 5000000);
    g_assert_cmpint(sqlite3_exec(tool, "SELECT * FROM map", NULL, NULL, NULL), ==, SQLITE_BUSY);
    g_assert_true(atlas_commit(atlas, NULL));
    g_assert_cmpint(sqlite3_exec(tool, "SELECT * FROM map", NULL, NULL, NULL), ==, SQLITE_OK);
    sqlite3_close(tool);
}

/* The two files agree in their length and in every byte of their headers. */
static void test_a_copy_over_it_is_left_alone(void)
{
    g_autofree char *other_path = scratch_path("other.atlas");
    atlas_close(create(other_path, 0.5));
    g_autoptr(GBytes) other = read_file(other_path);

    static const size_t PENDING_POINTS[] = {0, 10, PAST_THE_CACHE};
    for (size_t i = 0; i < G_N_ELEMENTS(PENDING_POINTS); i++) {
        g_autofree char *path = scratch_path("overwritten.atlas");
        Atlas *atlas = create(path, 0.1);
        if (PENDING_POINTS[i] > 0)
            add_points(atlas, 0.2, PENDING_POINTS[i]);
        overwrite(path, other);

        g_autoptr(GError) error = NULL;
        g_assert_false(PENDING_POINTS[i] > 0 ? atlas_commit(atlas, &error)
                                             : atlas_set_note(atlas, 0, "a", "b", &error));
        g_assert_error(error, ATLAS_ERROR, ATLAS_ERROR_CHANGED);
        g_assert_false(atlas_set_note(atlas, 0, "a", "b", NULL));
        atlas_close(atlas);
        g_autoptr(GBytes) after = read_file(path);
        g_assert_true(g_bytes_equal(after, other));
        g_remove(path);
    }
}

static void test_touching_it_is_no_change(void)
{
    g_autofree char *path = scratch_path("touched.atlas");
    g_autoptr(Atlas) atlas = create(path, 0.1);
    add_points(atlas, 0.2, 10);
    g_assert_no_errno(utimensat(AT_FDCWD, path, (struct timespec[]){{1}, {1}}, 0));
    g_assert_true(atlas_commit(atlas, NULL));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/atlas-sharing/locks-outlast-other-descriptors",
                    test_locks_outlast_other_descriptors);
    g_test_add_func("/atlas-sharing/sqlite-honours-the-locks", test_sqlite_honours_the_locks);
    g_test_add_func("/atlas-sharing/a-copy-over-it-is-left-alone",
                    test_a_copy_over_it_is_left_alone);
    g_test_add_func("/atlas-sharing/touching-it-is-no-change", test_touching_it_is_no_change);
    return g_test_run();
}
