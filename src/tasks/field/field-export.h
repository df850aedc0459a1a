/* Writes a field as a table, an array or a picture, a few rows at a time. */
#pragma once

#include "plot/figure.h"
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
    FigureOptions figure; /* a bare picture takes its colours and resolution from these */
} FieldTarget;

gboolean field_path_is_saved(const char *path);
/* Chooses the format by the path, and sees that the file can be written. It leaves nothing behind.
 */
gboolean field_target_init(FieldTarget *target, const char *path, gboolean bare,
                           const FigureOptions *figure, GError **error);

/* Gives jobs of one plane, the panels of a figure, their cells: one for each pixel inside the axes,
 * or for a lone panel whose size is in pixels, that size. Fails if they cannot be drawn. */
gboolean field_jobs_fit(FieldJob *jobs, guint count, const FigureOptions *options, GError **error);
/* The FieldFile of each job. */
GPtrArray *field_jobs_compute(const FieldJob *jobs, guint count, Shard shard, guint threads,
                              const Monitor *monitor, GError **error);
/* The files must outlive it. */
Figure *field_figure_new(FieldFile *const *files, guint count, const FigureOptions *options);
gboolean field_files_check_reads(FieldFile *const *files, guint count, GError **error);

/* Only CSV and the saved format can hold a shard. */
gboolean field_export(FieldFile *file, const FieldTarget *target, const Monitor *monitor,
                      GError **error);
/* For a figure. */
gboolean field_export_panels(FieldFile *const *files, guint count, const FieldTarget *target,
                             const Monitor *monitor, GError **error);
