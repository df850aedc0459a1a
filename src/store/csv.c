#include "number.h"
#include "table-format.h"

#include <math.h>

static char separator_after(size_t column, size_t count)
{
    return column + 1 < count ? ',' : '\n';
}

static void append_header(GString *bytes, const Column *columns, size_t count)
{
    for (size_t i = 0; i < count; i++)
        g_string_append_printf(bytes, "%s%c", columns[i].name, separator_after(i, count));
}

static void append_row(GString *bytes, const Column *columns, size_t count, const Cell *cells)
{
    size_t end = bytes->len;
    g_string_set_size(bytes, end + count * NUMBER_TEXT_SIZE);
    for (size_t i = 0; i < count; i++) {
        if (columns[i].type == COLUMN_COUNT)
            end += number_format_count(cells[i].count, bytes->str + end);
        else if (!isnan(cells[i].real))
            end += number_format(cells[i].real, bytes->str + end);
        bytes->str[end++] = separator_after(i, count);
    }
    g_string_truncate(bytes, end);
}

const TableFormat TABLE_FORMAT_CSV = {
    .extension = ".csv",
    .append_header = append_header,
    .append_row = append_row,
};
