#include "base/failure.h"
#include "scratch.h"
#include "store/tables/ordered-writer.h"
#include "store/tables/table.h"

#include <glib/gstdio.h>
#include <math.h>
#include <unistd.h>

static const Column COLUMNS[] = {{"n", COLUMN_COUNT}, {"x", COLUMN_REAL}};

static guint count_scratch_files(void)
{
    g_autofree char *path = scratch_path("");
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    guint count = 0;
    while (g_dir_read_name(folder))
        count++;
    return count;
}

static void assert_contents(const char *path, const char *expected)
{
    g_autofree char *contents = NULL;
    g_assert_true(g_file_get_contents(path, &contents, NULL, NULL));
    g_assert_cmpstr(contents, ==, expected);
}

static void test_csv(void)
{
    g_autofree char *path = scratch_path("table.CSV");
    g_autoptr(Table) table = table_open(path, COLUMNS, 2, NULL);
    g_assert_true(table_add_row(table, 1, (Cell[]){{.count = G_MAXUINT64}, {.real = NAN}}, NULL));
    g_assert_true(table_end_part(table, 1, NULL));
    g_assert_true(table_add_row(table, 0, (Cell[]){{.count = 7}, {.real = -0.8}}, NULL));
    g_assert_true(table_end_part(table, 0, NULL));
    g_assert_false(g_file_test(path, G_FILE_TEST_EXISTS));
    g_assert_true(table_commit(table, NULL));
    assert_contents(path, "n,x\n7,-0.8\n18446744073709551615,\n");
}

static const Column MIXED[] = {{"i", COLUMN_INTEGER}, {"name", COLUMN_TEXT, 2}};

static void write_names(const char *path, const char *const *names, size_t count)
{
    g_autoptr(Table) table = table_open(path, MIXED, 2, NULL);
    for (size_t i = 0; i < count; i++)
        g_assert_true(table_add_row(table, 0, (Cell[]){{.integer = -2}, {.text = names[i]}}, NULL));
    g_assert_true(table_end_part(table, 0, NULL));
    g_assert_true(table_commit(table, NULL));
}

static void test_csv_text_stays_text(void)
{
    const char *const names[] = {NULL, "a,\"b\"\nθ", "=1+1", " @x", "-1", "\t+1", "\xFF", "word"};
    g_autofree char *path = scratch_path("names.csv");
    write_names(path, names, G_N_ELEMENTS(names));
    assert_contents(path, "i,name\n-2,\n-2,\"a,\"\"b\"\"\nθ\"\n-2,\"'=1+1\"\n-2,\"' @x\"\n"
                          "-2,\"'-1\"\n-2,\"'\t+1\"\n-2,\"\uFFFD\"\n-2,word\n");
}

static void test_npy_text(void)
{
    static const char ROWS[] = "\xFE\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xB8\3\0\0\0\0\0\0"
                               "\xFE\xFF\xFF\xFF\xFF\xFF\xFF\xFF=\0\0\0x\0\0";
    g_autofree char *path = scratch_path("names.npy");
    write_names(path, (const char *[]){"θ", "=xyz"}, 2);
    g_autofree char *bytes = NULL;
    size_t size;
    g_assert_true(g_file_get_contents(path, &bytes, &size, NULL));
    g_assert_cmpmem(bytes, 10, "\x93NUMPY\1\0\x76\0", 10);
    g_assert_nonnull(strstr(bytes + 10, "[('i', '<i8'), ('name', '<U2'), ]"));
    g_assert_nonnull(strstr(bytes + 10, " 2,)}"));
    g_assert_cmpmem(bytes + 128, size - 128, ROWS, sizeof ROWS);
}

static void test_abandoned_table_changes_nothing(void)
{
    g_autofree char *path = scratch_path("table.csv");
    g_assert_true(g_file_set_contents(path, "old", -1, NULL));
    Table *table = table_open(path, COLUMNS, 2, NULL);
    g_assert_true(table_flush(table, NULL));
    table_free(table);
    assert_contents(path, "old");
    g_assert_cmpuint(count_scratch_files(), ==, 1);
}

static void test_replacing_keeps_link_and_mode(void)
{
    g_autofree char *path = scratch_path("table.csv");
    g_autofree char *link = scratch_path("link.csv");
    g_assert_true(g_file_set_contents(path, "old", -1, NULL));
    g_assert_no_errno(g_chmod(path, 0600));
    g_assert_no_errno(symlink(path, link));

    g_autoptr(Table) table = table_open(link, COLUMNS, 2, NULL);
    g_assert_true(table_commit(table, NULL));
    assert_contents(path, "n,x\n");
    GStatBuf status;
    g_assert_no_errno(g_stat(path, &status));
    g_assert_cmpuint(status.st_mode & 0777, ==, 0600);
}

static void test_bad_paths(void)
{
    static const char *const names[] = {"table.txt", "missing/table.csv", "."};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *path = scratch_path(names[i]);
        g_autoptr(GError) error = NULL;
        g_assert_null(table_open(path, COLUMNS, 2, &error));
        g_assert_error(error, FAILURE, FAILURE_BAD_INPUT);
    }
    g_assert_cmpuint(count_scratch_files(), ==, 0);
}

/* Writes and ends a sliding window of parts at random. */
static void test_ordered_writer_order(gconstpointer memory_limit)
{
    enum {
        PARTS = 300,
        WINDOW = 5
    };
    g_autofree char *path = scratch_path("parts");
    g_autoptr(Output) output = output_open(path, NULL);
    g_autoptr(OrderedWriter) ordered_writer =
        ordered_writer_new(output, GPOINTER_TO_SIZE(memory_limit));
    g_autoptr(GRand) random = g_rand_new_with_seed(1);

    GString *texts[PARTS];
    for (guint part = 0; part < PARTS; part++)
        texts[part] = g_string_new(NULL);
    guint open[WINDOW] = {0, 1, 2, 3, 4};
    for (guint next = WINDOW, ended = 0; ended < PARTS;) {
        guint *part = &open[g_rand_int_range(random, 0, WINDOW)];
        if (*part >= PARTS)
            continue;
        if (g_rand_int_range(random, 0, 8) == 0) {
            g_assert_true(ordered_writer_end_part(ordered_writer, *part, NULL));
            *part = next++;
            ended++;
        } else {
            g_autofree char *text = g_strdup_printf("%u ", g_rand_int(random) >> next % 32);
            g_assert_true(ordered_writer_write(ordered_writer, *part, text, strlen(text), NULL));
            g_string_append(texts[*part], text);
        }
    }
    g_assert_true(output_commit(output, NULL));

    g_autoptr(GString) expected = g_string_new(NULL);
    for (guint part = 0; part < PARTS; part++) {
        g_string_append(expected, texts[part]->str);
        g_string_free(texts[part], TRUE);
    }
    assert_contents(path, expected->str);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/table/csv", test_csv);
    g_test_add_func("/table/csv-text-stays-text", test_csv_text_stays_text);
    g_test_add_func("/table/npy-text", test_npy_text);
    g_test_add_func("/table/abandoned-table-changes-nothing", test_abandoned_table_changes_nothing);
    g_test_add_func("/table/replacing-keeps-link-and-mode", test_replacing_keeps_link_and_mode);
    g_test_add_func("/table/bad-paths", test_bad_paths);
    g_test_add_data_func("/spool/in-file", GSIZE_TO_POINTER(0), test_ordered_writer_order);
    g_test_add_data_func("/spool/in-both", GSIZE_TO_POINTER(150), test_ordered_writer_order);
    g_test_add_data_func("/spool/in-memory", GSIZE_TO_POINTER(1 << 20), test_ordered_writer_order);
    return g_test_run();
}
