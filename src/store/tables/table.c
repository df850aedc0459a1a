#include "store/tables/table.h"
#include "base/failure.h"
#include "store/tables/ordered-writer.h"
#include "store/tables/table-format.h"

#include <string.h>

/* Bytes. */
enum {
    FLUSH_SIZE = 1 << 16,
    WRITER_MEMORY = 1 << 24
};

static const TableFormat *const FORMATS[] = {&TABLE_FORMAT_CSV, &TABLE_FORMAT_NPY};

struct Table {
    const TableFormat *format;
    Column *columns;
    size_t column_count;
    Output *output;
    OrderedWriter *writer;
    GString *buffer; /* rows of one part, not yet passed on */
    guint buffer_part;
    guint64 rows;
};

static const TableFormat *format_from_path(const char *path)
{
    for (size_t i = 0; i < G_N_ELEMENTS(FORMATS); i++) {
        if (output_has_extension(path, FORMATS[i]->extension))
            return FORMATS[i];
    }
    return output_is_stream(path) ? &TABLE_FORMAT_CSV : NULL;
}

gboolean table_accepts_path(const char *path)
{
    return format_from_path(path) != NULL;
}

static const TableFormat *choose_format(const char *path, GError **error)
{
    const TableFormat *format = format_from_path(path);
    if (format && !(format->counts_rows && output_is_stream(path)))
        return format;

    g_autofree char *name = g_filename_display_name(path);
    if (format)
        fail(error, FAILURE_BAD_INPUT, "cannot write %s: it must be a regular file", name);
    else
        fail(error, FAILURE_BAD_INPUT, "the output is \"%s\", but must end in .csv or .npy", name);
    return NULL;
}

gboolean table_try(const char *path, GError **error)
{
    return choose_format(path, error) && output_try(path, error);
}

Table *table_open(const char *path, const Column *columns, size_t column_count, GError **error)
{
    const TableFormat *format = choose_format(path, error);
    Output *output = format ? output_open(path, error) : NULL;
    if (!output)
        return NULL;

    Table *table = g_new(Table, 1);
    *table = (Table){
        .format = format,
        .columns = g_memdup2(columns, column_count * sizeof *columns),
        .column_count = column_count,
        .output = output,
        .writer = ordered_writer_new(output, WRITER_MEMORY),
        .buffer = g_string_new(NULL),
    };
    format->append_header(table->buffer, columns, column_count, 0);
    return table;
}

void table_free(Table *table)
{
    g_string_free(table->buffer, TRUE);
    ordered_writer_free(table->writer);
    output_free(table->output);
    g_free(table->columns);
    g_free(table);
}

gboolean table_flush(Table *table, GError **error)
{
    GString *buffer = table->buffer;
    if (buffer->len > 0 &&
        !ordered_writer_write(table->writer, table->buffer_part, buffer->str, buffer->len, error))
        return FALSE;
    g_string_truncate(buffer, 0);
    return TRUE;
}

gboolean table_add_row(Table *table, guint part, const Cell *cells, GError **error)
{
    if ((part != table->buffer_part || table->buffer->len >= FLUSH_SIZE) &&
        !table_flush(table, error))
        return FALSE;
    table->buffer_part = part;
    table->rows++;
    table->format->append_row(table->buffer, table->columns, table->column_count, cells);
    return TRUE;
}

gboolean table_end_part(Table *table, guint part, GError **error)
{
    return table_flush(table, error) && ordered_writer_end_part(table->writer, part, error);
}

static gboolean complete_header(Table *table, GError **error)
{
    if (!table->format->counts_rows)
        return TRUE;
    g_autoptr(GString) header = g_string_new(NULL);
    table->format->append_header(header, table->columns, table->column_count, table->rows);
    return output_rewrite_start(table->output, header->str, header->len, error);
}

gboolean table_commit(Table *table, GError **error)
{
    return table_flush(table, error) && complete_header(table, error) &&
           output_commit(table->output, error);
}

gboolean table_finish(Table *table, GError **error)
{
    return table_end_part(table, 0, error) && table_commit(table, error);
}
