/* Remembers what the atlas holds of a document, and so can tell what is still to be written.
 *
 * Trajectories are known by their starts, never by their ids: a change set can be written again
 * after a failure, to another file, or to one that another program has changed meanwhile. */
#pragma once

#include "app/state/selection/selection.h"

/* One trajectory at one moment. It never changes. Any thread may read all but its last field. */
typedef struct {
    AtlasTrajectory record;
    Series *points;    /* NULL while they are in the file only */
    GHashTable *notes; /* NULL for none */
    guint restarts;
    DpTrajectory *trajectory;
} DpSnapshot;

/* `before` is NULL for a new trajectory, and `after` for a removed one. */
typedef struct {
    DpSnapshot *before, *after;
} DpChange;

typedef struct {
    GArray *items; /* DpChange, the removals first */
    GHashTable *notes_before, *notes_after;
    gboolean whole;    /* it assumes an empty file */
    gboolean has_work; /* more than the view state has changed */
    gboolean is_empty;
    GPtrArray *waiting; /* DpTrajectory: those whose changes are left out until they are loaded */
} DpChangeSet;

/* All that an atlas holds but the points. */
typedef struct {
    GArray *records;     /* AtlasTrajectory */
    GHashTable *notes;   /* as from atlas_read_all_notes() */
    gboolean is_partial; /* the records are left out, since there are many */
} DpAtlasContents;

typedef struct DpChangeTracker DpChangeTracker;

/* Replaces everything in the document by `contents`; NULL leaves it empty. */
DpChangeTracker *dp_change_tracker_new(DpSelection *selection, const DpAtlasContents *contents);
void dp_change_tracker_free(DpChangeTracker *tracker);

/* DpSnapshot: what the file should hold. */
GPtrArray *dp_change_tracker_list_saved(DpChangeTracker *tracker);
/* Like dp_document_index(), with those whose removal is not yet saved. */
GHashTable *dp_change_tracker_index(DpChangeTracker *tracker);
/* Takes the records from `first` up to `end` as what the file now holds. The document gets the new
 * trajectories and points, and each name, look and note that has not been changed here. `known` is
 * that index. */
void dp_change_tracker_adopt(DpChangeTracker *tracker, const DpAtlasContents *contents, guint first,
                             guint end, GHashTable *known);
/* The same for the notes of the atlas as a whole. It comes last. */
void dp_change_tracker_adopt_notes(DpChangeTracker *tracker, const DpAtlasContents *contents);

/* With `whole`, all that an empty file would need. */
DpChangeSet *dp_change_tracker_collect(DpChangeTracker *tracker, gboolean whole);
/* Notes that the change set is on the disk. */
void dp_change_tracker_mark_saved(DpChangeTracker *tracker, const DpChangeSet *changes);

void dp_change_set_free(DpChangeSet *changes);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DpChangeSet, dp_change_set_free)
