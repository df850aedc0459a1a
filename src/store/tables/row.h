/* One row of delimited text, split into cells. */
#pragma once

#include <glib.h>

typedef struct {
    GString *text;   /* the cells, each ended by a zero */
    GArray *offsets; /* size_t, where each cell begins */
} Record;

Record *record_new(void);
void record_free(Record *record);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Record, record_free)

/* Splits the row that begins at `row`, and returns where the next one begins, or NULL if a quote is
 * left open. Quotes are those of RFC 4180. The separator ' ' stands for any run of blanks. */
const char *record_split(Record *record, const char *row, char separator);

/* Empty cells at the end do not count. */
guint record_count(const Record *record);
/* Without the blanks around it; "" past the end. */
const char *record_cell(const Record *record, guint index);
