/* NumPy's format, version 1.0: a header in Python's syntax, then the rows as packed records. */
#include "store/tables/table-format.h"

enum {
    ALIGNMENT = 64, /* of the first row, bytes */
    DEFAULT_TEXT_WIDTH = 64
};

static const char MAGIC[] = {'\x93', 'N', 'U', 'M', 'P', 'Y', 1, 0};

static guint text_width(const Column *column)
{
    return column->width ? column->width : DEFAULT_TEXT_WIDTH;
}

static void append_description(GString *bytes, GString *text)
{
    while ((sizeof MAGIC + sizeof(guint16) + text->len + 1) % ALIGNMENT != 0)
        g_string_append_c(text, ' ');
    g_string_append_c(text, '\n');

    guint16 length = GUINT16_TO_LE(text->len);
    g_string_append_len(bytes, MAGIC, sizeof MAGIC);
    g_string_append_len(bytes, (const char *)&length, sizeof length);
    g_string_append_len(bytes, text->str, text->len);
}

GString *table_npy_array_header(int rows, int columns)
{
    GString *bytes = g_string_new(NULL);
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "{'descr': '<f4', 'fortran_order': False, 'shape': (%d, %d)}", rows,
                    columns);
    append_description(bytes, text);
    return bytes;
}

static void append_header(GString *bytes, const Column *columns, size_t count, guint64 rows)
{
    static const char *const types[] = {
        [COLUMN_COUNT] = "<u8", [COLUMN_INTEGER] = "<i8", [COLUMN_REAL] = "<f8"};
    g_autoptr(GString) text = g_string_new("{'descr': [");
    for (const Column *column = columns; column < columns + count; column++) {
        if (column->type == COLUMN_TEXT)
            g_string_append_printf(text, "('%s', '<U%u'), ", column->name, text_width(column));
        else
            g_string_append_printf(text, "('%s', '%s'), ", column->name, types[column->type]);
    }
    g_string_append_printf(text, "], 'fortran_order': False, 'shape': (%20" G_GUINT64_FORMAT ",)}",
                           rows);
    append_description(bytes, text);
}

static void append_text(GString *bytes, const char *text, guint width)
{
    g_autofree char *valid = g_utf8_make_valid(text ? text : "", -1);
    const char *at = valid;
    for (guint i = 0; i < width; i++) {
        guint32 character = GUINT32_TO_LE(g_utf8_get_char(at));
        g_string_append_len(bytes, (const char *)&character, sizeof character);
        if (*at)
            at = g_utf8_next_char(at);
    }
}

static void append_row(GString *bytes, const Column *columns, size_t count, const Cell *cells)
{
    for (size_t i = 0; i < count; i++) {
        if (columns[i].type == COLUMN_TEXT) {
            append_text(bytes, cells[i].text, text_width(&columns[i]));
        } else {
            guint64 bits = GUINT64_TO_LE(cells[i].count); /* of whichever number the cell holds */
            g_string_append_len(bytes, (const char *)&bits, sizeof bits);
        }
    }
}

const TableFormat TABLE_FORMAT_NPY = {
    .extension = ".npy",
    .counts_rows = TRUE,
    .append_header = append_header,
    .append_row = append_row,
};
