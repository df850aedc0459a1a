#include "base/number.h"
#include "store/tables/table-format.h"

#include <math.h>
#include <string.h>

static char separator_after(size_t column, size_t count)
{
    return column + 1 < count ? ',' : '\n';
}

static void append_header(GString *bytes, const Column *columns, size_t count, guint64 rows)
{
    for (size_t i = 0; i < count; i++)
        g_string_append_printf(bytes, "%s%c", columns[i].name, separator_after(i, count));
}

/* A spreadsheet runs a cell that begins like a formula, even in quotes, unless an apostrophe leads.
 */
static void append_text(GString *bytes, const char *text)
{
    if (!text[strspn(text, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "#/_")]) {
        g_string_append(bytes, text); /* one word, for cut and awk too */
        return;
    }
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    char first = valid[strspn(valid, " \t\r\n")];
    g_string_append(bytes, first && strchr("=+-@", first) ? "\"'" : "\"");
    for (const char *at = valid; *at; at++) {
        if (*at == '"')
            g_string_append_c(bytes, '"');
        g_string_append_c(bytes, *at);
    }
    g_string_append_c(bytes, '"');
}

static size_t format_number(ColumnType type, Cell cell, char *text)
{
    if (type == COLUMN_REAL)
        return isnan(cell.real) ? 0 : number_format(cell.real, text);
    if (type == COLUMN_COUNT)
        return number_format_count(cell.count, text);
    return g_snprintf(text, NUMBER_TEXT_SIZE, "%" G_GINT64_FORMAT, cell.integer);
}

static void append_number(GString *bytes, ColumnType type, Cell cell)
{
    size_t length = bytes->len;
    if (bytes->allocated_len <= length + NUMBER_TEXT_SIZE)
        g_string_set_size(bytes, length + NUMBER_TEXT_SIZE);
    bytes->len = length + format_number(type, cell, bytes->str + length);
}

static void append_row(GString *bytes, const Column *columns, size_t count, const Cell *cells)
{
    for (size_t i = 0; i < count; i++) {
        if (columns[i].type != COLUMN_TEXT)
            append_number(bytes, columns[i].type, cells[i]);
        else if (cells[i].text && *cells[i].text)
            append_text(bytes, cells[i].text);
        g_string_append_c(bytes, separator_after(i, count));
    }
}

const TableFormat TABLE_FORMAT_CSV = {
    .extension = ".csv",
    .append_header = append_header,
    .append_row = append_row,
};
