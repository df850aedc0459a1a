/* How one kind of file spells a table. */
#pragma once

#include "table.h"

typedef struct {
    const char *extension;
    void (*append_header)(GString *bytes, const Column *columns, size_t count);
    void (*append_row)(GString *bytes, const Column *columns, size_t count, const Cell *cells);
} TableFormat;

extern const TableFormat TABLE_FORMAT_CSV;
