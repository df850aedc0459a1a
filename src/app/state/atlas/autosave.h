/* Keeps a document in an atlas: saves each change within a second or so, and loads the points of a
 * map when it is shown, both on a thread of its own. It follows what other programs add to the
 * file, and stops saving if they take anything away. Nothing in a document depends on having one.
 *
 * The signal "changed" follows a new path, save error or notice. */
#pragma once

#include "app/state/selection/selection.h"

#define DP_TYPE_AUTOSAVE (dp_autosave_get_type())
G_DECLARE_FINAL_TYPE(DpAutosave, dp_autosave, DP, AUTOSAVE, GObject)

/* It has no atlas until one of the three below is called. Flush it before letting it go. */
DpAutosave *dp_autosave_new(DpSelection *selection, GSettings *preferences, DpNotifier *notifier);

/* Opens the last atlas, or the default one. If that fails, the save error says so. */
void dp_autosave_resume(DpAutosave *self);
/* These two replace the document's work, and change nothing if they fail. They fail if that work
 * cannot be saved, unless it has just been discarded. The trajectories of a large atlas come
 * in afterwards; a flush waits for them. */
gboolean dp_autosave_open(DpAutosave *self, const char *path, GError **error);
gboolean dp_autosave_create(DpAutosave *self, const char *path, GError **error);
void dp_autosave_discard_unsaved(DpAutosave *self);

/* Works in the background. If saving fails, the copy becomes the document's atlas. */
void dp_autosave_save_copy(DpAutosave *self, const char *path);
/* The file may have changed. It is looked at with the next turn, even if nothing is to be saved. */
void dp_autosave_check_file(DpAutosave *self);
/* Saves without waiting for the next turn. */
void dp_autosave_retry(DpAutosave *self);
/* Waits for the disk, and returns whether all work is saved. A zoom or a pose is not work. */
gboolean dp_autosave_flush(DpAutosave *self);
/* The same, but also TRUE if what is not saved has just been discarded. */
gboolean dp_autosave_may_leave(DpAutosave *self);

/* Whether trajectories are on their way from the file. */
gboolean dp_autosave_is_reading(DpAutosave *self);

/* NULL before there is an atlas. */
const char *dp_autosave_get_path(DpAutosave *self);
char *dp_autosave_make_name(DpAutosave *self);
char *dp_autosave_make_default_path(void);

/* Why saving fails, or NULL. */
const char *dp_autosave_get_save_error(DpAutosave *self);
/* Any other failure, until it is set to NULL. */
const char *dp_autosave_get_notice(DpAutosave *self);
void dp_autosave_set_notice(DpAutosave *self, const char *notice);

/* Whether the notice is of points that dp_document_recompute_unreadable() would bring back. */
gboolean dp_autosave_offers_recomputing(DpAutosave *self);

/* The current map is loaded unasked. */
void dp_autosave_load_map(DpAutosave *self, DpMap *map);
/* Returns through `task` a GArray of at most `limit` AtlasDot, for a map that is loading. */
void dp_autosave_sample(DpAutosave *self, DpMap *map, guint limit, GTask *task);
