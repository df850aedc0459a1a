/* Reads the tables of tests/reference. A missing file or column fails the test. */
#pragma once

#include <glib.h>

typedef struct Table Table;

Table *table_read(const char *name);
void table_free(Table *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Table, table_free)

size_t table_rows(const Table *table);
/* NaN for an empty cell. */
double table_number(const Table *table, size_t row, const char *column);
