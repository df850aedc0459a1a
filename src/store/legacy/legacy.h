/* Reads the files of Wolfgang Foerster's DoublePendulum, versions 101 to 105. Each holds one
 * trajectory of model_default(). */
#pragma once

#include "base/color.h"
#include "core/methods/motion.h"

typedef struct {
    char *name;    /* the file's own, as UTF-8 */
    double energy; /* rounded to 12 digits, so that the files of one map agree */
    Color color;
    gboolean hidden;

    PendulumState start;
    gboolean on_section; /* then motion_new_on_section() takes `energy` and `point` */
    PendulumPoint point;

    /* The file's valid points are the crossings and, if `stored_start`, the start before them. */
    GArray *crossings; /* PendulumCrossing, with NaN for each time */
    gboolean stored_start;
    guint damaged; /* points left out */
} LegacyTrajectory;

/* Whether this is a regular file that begins as one of his does. */
gboolean legacy_recognises(const char *path);

/* The files to read for a path: itself, or all in a folder and its subfolders that begin or are
 * named like his (E0P8.012, 0.8.012), sorted. Other files are counted in `ignored`, which may be
 * NULL. A folder without any is an error. The array owns its strings. */
GPtrArray *legacy_list(const char *path, guint *ignored, GError **error);

/* An error names the file and the cause. */
LegacyTrajectory *legacy_read(const char *path, GError **error);
/* The same for a file's bytes. */
LegacyTrajectory *legacy_parse(const char *name, const void *bytes, size_t size, GError **error);

void legacy_trajectory_free(LegacyTrajectory *trajectory);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LegacyTrajectory, legacy_trajectory_free)
