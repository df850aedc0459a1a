/* Writes a field as a table, an array or a picture, a few rows at a time. */
#pragma once

#include "tasks/field/field-file.h"

typedef enum {
    FIELD_FORMAT_CSV,
    FIELD_FORMAT_NPY,
    FIELD_FORMAT_SAVED,
    FIELD_FORMAT_FIGURE,
    FIELD_FORMAT_BARE, /* a PNG with one pixel for each cell, and nothing else */
} FieldFormat;

typedef struct {
    const char *path; /* NULL for standard output */
    FieldFormat format;
    gboolean dark;
} FieldTarget;

gboolean field_path_is_saved(const char *path);
/* Chooses the format by the path, and sees that the file can be written. It leaves nothing behind.
 */
gboolean field_target_init(FieldTarget *target, const char *path, gboolean bare, gboolean dark,
                           GError **error);
/* Only CSV and the saved format can hold a shard. */
gboolean field_export(FieldFile *file, const FieldTarget *target, const Monitor *monitor,
                      GError **error);
