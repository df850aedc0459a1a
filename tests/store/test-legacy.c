#include "base/failure.h"
#include "scratch.h"
#include "store/legacy/legacy.h"

#include <glib/gstdio.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

/* θ1, ω1 and ω2, each with energy 2.5. The first is the start. */
static const double POINTS[][3] = {{0, 1, 1}, {-3 * G_PI_2, 0, 1}, {0, -1, 3}};

static void append_doubles(GString *file, const double *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        guint64 bits;
        memcpy(&bits, &values[i], sizeof bits);
        bits = GUINT64_TO_LE(bits);
        g_string_append_len(file, (const char *)&bits, sizeof bits);
    }
}

static void append_filler(GString *file, size_t count)
{
    while (count-- > 0)
        g_string_append_c(file, '\xEE');
}

static GString *make_file(int version, char flags, size_t first_point)
{
    double values[21] = {0, 0, 1, 1, 3, 2, [12] = NAN, [14] = nextafter(2.5, 3)};
    GString *file = g_string_new(NULL);
    g_string_append_c(file, version);
    append_filler(file, version == 105 ? 4 : 19);
    append_doubles(file, values, 21);
    g_string_append_len(file, (char[]){'\x12', '\x34', '\xF6', '\xEE', flags}, 5);
    append_filler(file, version == 104 ? 32 : 0);
    for (size_t i = first_point; i < G_N_ELEMENTS(POINTS); i++)
        append_doubles(file, POINTS[i], 3);
    return file;
}

static LegacyTrajectory *parse(const GString *file)
{
    g_autoptr(GError) error = NULL;
    LegacyTrajectory *trajectory = legacy_parse("data/E2P5.001", file->str, file->len, &error);
    g_assert_no_error(error);
    return trajectory;
}

static void assert_crossings(const LegacyTrajectory *trajectory)
{
    const PendulumCrossing *crossings = (const PendulumCrossing *)trajectory->crossings->data;
    g_assert_cmpuint(trajectory->crossings->len, ==, 2);
    g_assert_true(isnan(crossings[0].time));
    g_assert_cmpfloat_with_epsilon(crossings[0].angle, G_PI_2, 1e-15);
    g_assert_cmpfloat_with_epsilon(crossings[0].energy_error, 0, 1e-15);
    g_assert_cmpfloat(crossings[1].momentum, ==, 1);
    g_assert_cmpfloat(crossings[1].other_momentum, ==, 2);
}

static void test_versions(void)
{
    for (int version = 101; version <= 105; version++) {
        gboolean odd = version % 2;
        g_autoptr(GString) file = make_file(version, odd ? 3 : 1, odd ? 0 : 1);
        g_autoptr(LegacyTrajectory) trajectory = parse(file);
        g_assert_cmpstr(trajectory->name, ==, "E2P5.001");
        g_assert_cmpfloat(trajectory->energy, ==, 2.5);
        g_assert_cmphex(trajectory->color, ==, 0x1234F6);
        g_assert_cmpint(trajectory->hidden, ==, odd);
        g_assert_cmpint(trajectory->stored_start, ==, odd);
        g_assert_cmpuint(trajectory->damaged, ==, 0);
        g_assert_true(trajectory->on_section && trajectory->point.momentum == 3);
        assert_crossings(trajectory);
    }
}

static void test_damaged_points(void)
{
    g_autoptr(GString) file = make_file(103, 0, 0);
    append_doubles(file, (double[]){NAN, 1, 1, 0, 1, 1.1, 0, INFINITY, 1, 0}, 10);
    g_autoptr(LegacyTrajectory) trajectory = parse(file);
    g_assert_cmpuint(trajectory->damaged, ==, 4);
    assert_crossings(trajectory);
}

static void test_foreign_files(void)
{
    g_autoptr(GString) file = make_file(104, 0, 0);
    g_autofree char *prose = g_strnfill(300, 'e');
    prose[1] = '\1'; /* or it would pass for text */
    const struct {
        const char *bytes;
        size_t size;
        const char *message;
    } cases[] = {{"", 0, "x: the file is empty"},
                 {"j", 1, "x: this is not a file of Foerster's*101 to 105"},
                 {"theta1,theta2\n", 14, "x: this is text*--starts"},
                 {"energy,theta1\r\n", 15, "x: this is text*--starts"},
                 {"\xFF\xFEt\0", 4, "x: this is text*--starts"},
                 {file->str, 224, "*has 224 bytes*at least 225"},
                 {prose, 300, "*damaged or not one of*"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(legacy_parse("x", cases[i].bytes, cases[i].size, &error));
        g_assert_error(error, FAILURE, FAILURE_BAD_INPUT);
        g_assert_true(g_pattern_match_simple(cases[i].message, error->message));
    }
}

static void put(const char *name, const char *bytes, size_t size)
{
    g_autofree char *path = scratch_path(name);
    g_autofree char *folder = g_path_get_dirname(path);
    g_assert_no_errno(g_mkdir_with_parents(folder, 0700));
    g_assert_true(g_file_set_contents(path, bytes, size, NULL));
}

static void test_folders(void)
{
    static const char *const listed[] = {"a/0.8.012", "a/deep/E1.000", "b/E2P5.001", "renamed"};
    g_autofree char *top = scratch_path("");
    g_autofree char *circle = scratch_path("circle");
    g_autoptr(GString) file = make_file(105, 0, 0);
    put("notes.txt", "energy", 6);
    g_assert_null(legacy_list(top, NULL, NULL));

    for (int i = 3; i >= 0; i--)
        put(listed[i], file->str, i == 1 ? 10 : file->len);
    g_assert_no_errno(symlink(top, circle));
    guint ignored;
    g_autoptr(GPtrArray) paths = legacy_list(top, &ignored, NULL);
    g_assert_cmpuint(paths->len, ==, 4);
    g_assert_cmpuint(ignored, ==, 2);
    for (guint i = 0; i < paths->len; i++) {
        g_autoptr(LegacyTrajectory) trajectory = legacy_read(paths->pdata[i], NULL);
        g_assert_true(g_str_has_suffix(paths->pdata[i], listed[i]));
        g_assert_cmpint(trajectory != NULL, ==, i != 1);
        g_assert_cmpint(legacy_recognises(paths->pdata[i]), ==, i != 1);
    }
}

static void assert_usable(const LegacyTrajectory *trajectory)
{
    Model model = model_default();
    PendulumState state;
    g_assert_true(model_check_state(&model, &trajectory->start, NULL));
    g_assert_true(!trajectory->on_section ||
                  model_section_state(&model, trajectory->energy, trajectory->point, &state, NULL));
    for (guint i = 0; i < trajectory->crossings->len; i++) {
        const PendulumCrossing *point = &g_array_index(trajectory->crossings, PendulumCrossing, i);
        g_assert_true(fabs(point->angle) <= G_PI && isfinite(point->momentum));
        g_assert_cmpfloat(fabs(point->energy_error), <=, 0.05);
    }
}

static void test_mutations(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    guint read = 0;
    for (guint i = 0; i < 50000; i++) {
        g_autoptr(GString) whole = make_file(101 + i % 5, 0, 0);
        g_autoptr(GBytes) file = scratch_mutate(random, whole->str, whole->len);
        g_autoptr(GError) error = NULL;
        g_autoptr(LegacyTrajectory) trajectory =
            legacy_parse("x", g_bytes_get_data(file, NULL), g_bytes_get_size(file), &error);
        g_assert_true(!trajectory != !error);
        if (trajectory) {
            assert_usable(trajectory);
            read++;
        }
    }
    g_assert_cmpuint(read, >, 1000);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/legacy/versions", test_versions);
    g_test_add_func("/legacy/damaged-points", test_damaged_points);
    g_test_add_func("/legacy/foreign-files", test_foreign_files);
    g_test_add_func("/legacy/folders", test_folders);
    g_test_add_func("/legacy/mutations", test_mutations);
    return g_test_run();
}
