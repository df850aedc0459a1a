/* A field of any size, whose rows wait in a temporary file: computed whole or as one shard, saved,
 * and joined again. These calls block. */
#pragma once

#include "engine/monitor.h"
#include "store/output.h"
#include "tasks/field/plane.h"
#include "tasks/plan/shard.h"

#define FIELD_FILE_EXTENSION ".field"

typedef struct {
    FieldPlane plane;
    Viewport view;
    int width, height;
} FieldJob;

gboolean field_job_check(const FieldJob *job, GError **error);

typedef struct FieldFile FieldFile;

FieldFile *field_file_compute(const FieldJob *job, Shard shard, guint threads,
                              const Monitor *monitor, GError **error);
/* Reads saved shards of one job, in any order and with repeats. Fails if one is missing. */
FieldFile *field_file_join(char **paths, const Monitor *monitor, GError **error);
void field_file_free(FieldFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FieldFile, field_file_free)

const FieldJob *field_file_get_job(const FieldFile *file);
/* FALSE for the rows of other shards. */
gboolean field_file_has_row(const FieldFile *file, int row);
/* The values last until the next call. If the disk fails they are NaN, and so does the check. */
const float *field_file_read_row(FieldFile *file, int row);
gboolean field_file_check_reads(const FieldFile *file, GError **error);

/* Writes what field_file_join() reads. It does not commit. */
gboolean field_file_save(FieldFile *file, Output *output, GError **error);
