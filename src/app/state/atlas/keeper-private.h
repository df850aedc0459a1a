/* Shared by the keeper's files: keeper.c has the object and opens atlases, keeper-save.c writes and
 * keeper-load.c reads. */
#pragma once

#include "clerk.h"
#include "keeper.h"
#include "volume.h"

struct _DpKeeper {
    GObject parent_instance;
    DpSession *session;
    GSettings *settings;

    char *path, *trouble, *notice;
    DpLedger *ledger;
    DpClerk *clerk;
    DpVolume *volume; /* the clerk's alone */

    guint timer;
    gboolean saving;
    gboolean stale;    /* something may have changed since the last draft */
    gboolean given_up; /* until the next change */

    GHashTable *loading; /* the trajectories that the clerk has been sent for */
    int load_urgency;    /* the latest request goes first */
};

void dp_keeper_set_path(DpKeeper *self, const char *path);
/* NULL ends the trouble. */
void dp_keeper_set_trouble(DpKeeper *self, const GError *error);

void dp_keeper_note_change(DpKeeper *self);
void dp_keeper_load(DpKeeper *self, DpTrajectory *trajectory);
void dp_keeper_load_shown_map(DpKeeper *self);
