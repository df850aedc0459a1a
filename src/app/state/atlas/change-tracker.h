/* Remembers what the atlas holds of a document, and so can tell what is still to be written.
 *
 * Trajectories are known by their starts, never by their ids: a draft can be written again after a
 * failure, to another file, or to one that another program has changed meanwhile. */
#pragma once

#include "app/state/selection/selection.h"

/* One trajectory at one moment. It never changes, and any thread may read its first three fields.
 */
typedef struct {
    AtlasTrajectory record;
    Series *points; /* NULL while they are in the file only */
    GHashTable *notes;
    DpTrajectory *trajectory;
    DpMap *map;
} DpSnapshot;

/* `before` is NULL for a new trajectory, and `after` for a removed one. */
typedef struct {
    DpSnapshot *before, *after;
} DpChange;

typedef struct {
    GArray *changes; /* DpChange, the removals first */
    GHashTable *notes_before, *notes_after;
    gboolean whole;    /* it assumes an empty file */
    gboolean has_work; /* more than the view state has changed */
    gboolean is_empty;
    GPtrArray *waiting; /* DpTrajectory: those whose changes are left out until they are loaded */
} DpChangeSet;

/* All that an atlas holds but the points. */
typedef struct {
    GArray *records;  /* AtlasTrajectory */
    GPtrArray *notes; /* a table for each record, and last the atlas's own */
} DpCatalogue;

typedef struct DpChangeTracker DpChangeTracker;

/* Replaces everything in the document by the catalogue, which NULL leaves empty. */
DpChangeTracker *dp_change_tracker_new(DpSelection *selection, const DpCatalogue *catalogue);
void dp_change_tracker_free(DpChangeTracker *change_tracker);

DpChangeSet *dp_change_tracker_draft(DpChangeTracker *change_tracker, gboolean whole);
/* Notes that the draft is on the disk. */
void dp_change_tracker_settle(DpChangeTracker *change_tracker, const DpChangeSet *draft);

void dp_change_set_free(DpChangeSet *draft);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DpChangeSet, dp_change_set_free)
