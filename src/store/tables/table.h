/* Writes rows of typed columns, in the format that a file's name calls for. */
#pragma once

#include <glib.h>

typedef enum {
    COLUMN_COUNT,
    COLUMN_INTEGER,
    COLUMN_REAL, /* NaN stands for an unknown value */
    COLUMN_TEXT,
} ColumnType;

typedef struct {
    const char *name;
    ColumnType type;
    guint width; /* of text: the most characters that .npy keeps of a cell; 0 for 64 */
} Column;

typedef union {
    guint64 count;
    gint64 integer;
    double real;
    const char *text; /* UTF-8; NULL is empty */
} Cell;

typedef struct Table Table;

/* Whether the name is that of a table: it ends in .csv or .npy, or is a stream (see output.h),
 * which gets CSV. */
gboolean table_accepts_path(const char *path);
/* Fails as table_open() would, but leaves nothing behind. */
gboolean table_try(const char *path, GError **error);

/* A NULL path is standard output. The columns are copied, but not their names. */
Table *table_open(const char *path, const Column *columns, size_t column_count, GError **error);
/* Discards a file that was not committed. */
void table_free(Table *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Table, table_free)

/* The file holds the rows of part 0, then those of part 1, and so on, in whatever order they are
 * added. Every part up to the last must be ended before the commit. */
gboolean table_add_row(Table *table, guint part, const Cell *cells, GError **error);
gboolean table_end_part(Table *table, guint part, GError **error);
/* Passes on the buffered rows, for a reader who is waiting. */
gboolean table_flush(Table *table, GError **error);
gboolean table_commit(Table *table, GError **error);
/* Ends and commits a table of one part. */
gboolean table_finish(Table *table, GError **error);

/* What precedes the rows of a .npy file that is a plain array of floats. */
GString *table_npy_array_header(int rows, int columns);
