/* Reads delimited text, as people and spreadsheets save it, into a header and rows of cells. What
 * the columns mean is left to a TableSchema. docs/file-formats.md lists what is accepted. */
#pragma once

#include <glib.h>

typedef struct TableReader TableReader;

/* One kind of table. Each function looks at the reader's current row. */
typedef struct {
    const char *row_name;      /* for messages: "start" */
    const char *wanted_header; /* for messages: the titles that a header needs */
    guint max_rows;

    /* How many different known titles it has. This finds the header and the separator. */
    guint (*count_titles)(const TableReader *reader);
    /* Joined files have several headers. These two must change nothing if they fail. */
    gboolean (*read_header)(const TableReader *reader, gpointer data, GError **error);
    gboolean (*read_row)(TableReader *reader, gpointer data, GError **error);
    /* Optional: sees the first row of numbers, if no header stands above it. */
    gboolean (*do_without_header)(const TableReader *reader, gpointer data, GError **error);
    gboolean allows_gaps; /* a row may be short, also between blanks */
} TableSchema;

/* Succeeds after at least one row. An error names the line and the cause, and so does each text
 * that is added to `warnings`, an array that frees them. */
gboolean table_reader_parse(const char *bytes, size_t size, const TableSchema *schema,
                            gpointer data, GPtrArray *warnings, GError **error);
/* About the current row. Of the warnings with one format, only the first is kept. */
void table_reader_warn(TableReader *reader, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* From 1. */
guint table_reader_line(const TableReader *reader);
/* Empty cells at the end do not count. */
int table_reader_width(const TableReader *reader);
/* Without the blanks around it; "" for a column that the row lacks, such as −1. */
const char *table_reader_cell(const TableReader *reader, int column);

/* `name` is for the error. Angles and angular velocities come in radians, and their cells may have
 * units of their own. */
gboolean table_reader_number(TableReader *reader, int column, const char *name, double *value,
                             GError **error);
gboolean table_reader_angle(TableReader *reader, int column, const char *name, gboolean in_degrees,
                            double *radians, GError **error);
gboolean table_reader_rate(TableReader *reader, int column, const char *name, gboolean in_degrees,
                           double *radians, GError **error);
/* A whole number, 1 or more. */
gboolean table_reader_count(const TableReader *reader, int column, const char *name, guint64 *count,
                            GError **error);
