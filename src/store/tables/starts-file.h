/* Reads starts from a table. starts-header.h says what its columns mean, and docs/file-formats.md
 * lists the spellings that it takes. */
#pragma once

#include "core/model/model.h"

#include <glib.h>

enum {
    STARTS_FILE_MAX_ROWS = 1000000
};

/* The numbers are not yet checked against the model's limits. */
typedef struct {
    gboolean on_section; /* then `energy` and `point` are given, and otherwise `state` */
    double energy;
    PendulumPoint point;
    PendulumState state;
    guint64 crossings; /* 0 where the file gives none */
    guint line;        /* from 1 */
} StartsRow;

/* Returns an array of at least one StartsRow. The path "-" is standard input. An error names the
 * file, the line and the cause, and so does each text that is added to `warnings`, an array that
 * frees them. */
GArray *starts_file_read(const char *path, const Model *model, GPtrArray *warnings, GError **error);
/* The same for a file's bytes, whose messages name no file. */
GArray *starts_file_parse(const char *bytes, size_t size, const Model *model, GPtrArray *warnings,
                          GError **error);
