/* Shared by the autosave's files: autosave.c has the object and opens atlases, autosave-save.c
 * writes and autosave-load.c reads. */
#pragma once

#include "app/state/atlas/atlas-connection.h"
#include "app/state/atlas/autosave.h"
#include "app/state/atlas/io-queue.h"

struct _DpAutosave {
    GObject parent_instance;
    DpSelection *selection;
    DpNotifier *notifier;
    GSettings *settings;

    char *path, *trouble, *notice;
    DpChangeTracker *change_tracker;
    DpIoQueue *io_queue;
    DpAtlasConnection *volume; /* the I/O queue's alone */

    guint timer;
    gboolean saving;
    gboolean stale;    /* something may have changed since the last draft */
    gboolean given_up; /* until the next change */

    GHashTable *loading; /* the trajectories that the I/O queue has been sent for */
    int load_urgency;    /* the latest request goes first */
};

void dp_autosave_set_path(DpAutosave *self, const char *path);
/* NULL ends the trouble. */
void dp_autosave_set_trouble(DpAutosave *self, const GError *error);

void dp_autosave_note_change(DpAutosave *self);
void dp_autosave_load(DpAutosave *self, DpTrajectory *trajectory);
void dp_autosave_load_shown_map(DpAutosave *self);
