/* How one kind of file spells a table. */
#pragma once

#include "store/tables/table.h"

typedef struct {
    const char *extension;
    gboolean counts_rows; /* then the header is written again at the end, at the same length */
    void (*append_header)(GString *bytes, const Column *columns, size_t count, guint64 rows);
    void (*append_row)(GString *bytes, const Column *columns, size_t count, const Cell *cells);
} TableFormat;

extern const TableFormat TABLE_FORMAT_CSV, TABLE_FORMAT_NPY;
