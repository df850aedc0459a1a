/* Remembers what the atlas holds of a session, and so can tell what is still to be written.
 *
 * Trajectories are known by their starts, never by their ids: a draft can be written again after a
 * failure, to another file, or to one that another program has changed meanwhile. */
#pragma once

#include "session.h"

/* One trajectory at one moment. It never changes, and any thread may read its first three fields.
 */
typedef struct {
    AtlasTrajectory record;
    Series *points; /* NULL while they are in the file only */
    GHashTable *notes;
    DpTrajectory *trajectory;
    DpMap *map;
} DpPage;

/* `before` is NULL for a new trajectory, and `after` for a removed one. */
typedef struct {
    DpPage *before, *after;
} DpChange;

typedef struct {
    GArray *changes; /* DpChange, the removals first */
    GHashTable *notes_before, *notes_after;
    gboolean whole;    /* it assumes an empty file */
    gboolean has_work; /* more than the scenery has changed */
    gboolean is_empty;
    GPtrArray *waiting; /* DpTrajectory: those whose changes are left out until they are loaded */
} DpDraft;

/* All that an atlas holds but the points. */
typedef struct {
    GArray *records;  /* AtlasTrajectory */
    GPtrArray *notes; /* a table for each record, and last the atlas's own */
} DpCatalogue;

typedef struct DpLedger DpLedger;

/* Replaces everything in the session by the catalogue, which NULL leaves empty. */
DpLedger *dp_ledger_new(DpSession *session, const DpCatalogue *catalogue);
void dp_ledger_free(DpLedger *ledger);

DpDraft *dp_ledger_draft(DpLedger *ledger, gboolean whole);
/* Notes that the draft is on the disk. */
void dp_ledger_settle(DpLedger *ledger, const DpDraft *draft);

void dp_draft_free(DpDraft *draft);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DpDraft, dp_draft_free)
