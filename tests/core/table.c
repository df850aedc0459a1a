#include "table.h"

#include <math.h>

struct Table {
    GPtrArray *lines; /* of GStrv, the header first */
};

Table *table_read(const char *name)
{
    g_autofree char *path = g_test_build_filename(G_TEST_DIST, "reference", name, NULL);
    g_autofree char *text = NULL;
    g_autoptr(GError) error = NULL;
    g_file_get_contents(path, &text, NULL, &error);
    g_assert_no_error(error);

    Table *table = g_new(Table, 1);
    table->lines = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    g_auto(GStrv) lines = g_strsplit(g_strchomp(text), "\n", -1);
    for (char **line = lines; *line; line++)
        g_ptr_array_add(table->lines, g_strsplit(g_strchomp(*line), ",", -1));
    g_assert_cmpuint(table->lines->len, >, 1);
    return table;
}

void table_free(Table *table)
{
    g_ptr_array_unref(table->lines);
    g_free(table);
}

size_t table_rows(const Table *table)
{
    return table->lines->len - 1;
}

double table_number(const Table *table, size_t row, const char *column)
{
    g_assert_cmpuint(row, <, table_rows(table));
    char **header = table->lines->pdata[0];
    char **cells = table->lines->pdata[row + 1];
    for (size_t i = 0; header[i] && cells[i]; i++) {
        if (g_str_equal(header[i], column))
            return *cells[i] ? g_ascii_strtod(cells[i], NULL) : NAN;
    }
    g_error("row %zu has no column %s", row + 1, column);
}
