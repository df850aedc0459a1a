/* Puts in order the parts of an output that are written side by side. Parts count from 0. The
 * earliest unfinished one goes straight out; later ones wait in memory, and past a limit in a
 * temporary file. */
#pragma once

#include "output.h"

typedef struct Spool Spool;

/* `output` must outlive the spool. `memory_limit` is in bytes. */
Spool *spool_new(Output *output, size_t memory_limit);
void spool_free(Spool *spool);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Spool, spool_free)

gboolean spool_write(Spool *spool, guint part, const void *bytes, size_t size, GError **error);
gboolean spool_end_part(Spool *spool, guint part, GError **error);
