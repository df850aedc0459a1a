/* Reads starts from a table with the columns energy,theta1,L1 (energy,theta2,L2 on the other
 * section) or theta1,theta2,omega1,omega2 and, if wanted, crossings. docs/file-formats.md lists
 * the spellings that it takes. */
#pragma once

#include "core/model/model.h"

#include <glib.h>

enum {
    STARTS_FILE_MAX_ROWS = 1000000
};

/* The numbers are finite, but not yet checked against a model. */
typedef struct {
    gboolean on_section; /* then `energy` and `point` are given, and otherwise `state` */
    double energy;
    PendulumPoint point;
    PendulumState state;
    guint64 crossings; /* 0 where the file gives none */
    guint line;        /* from 1 */
} StartsRow;

/* Returns an array of at least one StartsRow. The path "-" is standard input. An error names the
 * file, the line and the cause. */
GArray *starts_file_read(const char *path, PendulumSection section, GError **error);
/* The same for a file's bytes. An error names the line and the cause. */
GArray *starts_file_parse(const char *bytes, size_t size, PendulumSection section, GError **error);
