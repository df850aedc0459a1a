/* Reads Foerster's files, folders of them and starts files into trajectories for an atlas. It is a
 * sliced object, so a Batch can run it off the main loop. */
#pragma once

#include "store/atlas/atlas.h"

enum {
    /* From one file; `pendulum section` takes more. The window holds new points in memory, so more
     * than IMPORT_MANY_STARTS may together ask for no more than as many of the default length. */
    IMPORT_MAX_STARTS = 200000,
    IMPORT_MANY_STARTS = 20000,
    IMPORT_DEFAULT_CROSSINGS = 1000
};

/* The key of a trajectory's note that holds ImportItem's `damaged` in digits, unless that is 0. */
#define IMPORT_DAMAGED_NOTE "import.damaged"

typedef struct {
    AtlasTrajectory trajectory;
    Series *points;        /* NULL for a start, which is still to be computed */
    guint damaged;         /* points left out */
    gboolean stored_start; /* the file had the start as a first point, which is not in `points` */
} ImportItem;

/* A file gives all that it holds or an error, and does not keep the others out. */
typedef struct {
    GArray *items;              /* ImportItem */
    GPtrArray *errors;          /* GError, each naming its file or folder */
    GPtrArray *warnings;        /* texts about starts files, each naming its file */
    const GError *folder_error; /* the first of those that is a whole folder's, or NULL */
    guint ignored;              /* other files in the folders */
    GPtrArray *measurements;    /* the paths of tables that were left alone as such */
} ImportResult;

typedef struct Import Import;

/* Touches no file. */
Import *import_new(const char *const *paths);
/* Reads a file that is not Foerster's as starts of this model, where it would be an error. */
void import_accept_starts(Import *import, const Model *model, const PendulumIntegrator *integrator);
/* Leaves alone a table that has no starts and may be a measurement. Unless `prefer_starts`, also
 * one that is clearly a measurement, though each of its rows would do as a start. */
void import_spare_measurements(Import *import, gboolean prefer_starts);
void import_free(Import *import);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Import, import_free)

/* Reads one file or lists one folder, and returns whether there is more to do. */
gboolean import_work(Import *import);
/* From 0 to 1. */
double import_progress(const Import *import);
const ImportResult *import_result(const Import *import);

/* Adds an item that has points, without committing. */
gboolean import_item_store(const ImportItem *item, Atlas *atlas, GError **error);

/* Describes the trajectory that Recompute puts in place of one that cannot be extended. It has the
 * same start, name and looks, and no points. It wants as many as the file had: a damaged point was
 * a crossing too. The result must be cleared. */
AtlasTrajectory import_describe_recomputed(const AtlasTrajectory *imported, guint damaged);
