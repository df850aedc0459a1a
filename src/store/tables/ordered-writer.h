/* Puts in order the parts of an output that are written side by side. Parts count from 0. The
 * earliest unfinished one goes straight out; later ones wait in memory, and past a limit in a
 * temporary file. */
#pragma once

#include "store/output.h"

typedef struct OrderedWriter OrderedWriter;

/* `output` must outlive the ordered writer. `memory_limit` is in bytes. */
OrderedWriter *ordered_writer_new(Output *output, size_t memory_limit);
void ordered_writer_free(OrderedWriter *writer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(OrderedWriter, ordered_writer_free)

gboolean ordered_writer_write(OrderedWriter *writer, guint part, const void *bytes, size_t size,
                              GError **error);
gboolean ordered_writer_end_part(OrderedWriter *writer, guint part, GError **error);
