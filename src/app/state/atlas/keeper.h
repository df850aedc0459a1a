/* Keeps a session in an atlas: saves each change within a second or so, and loads the points of a
 * map when it is shown, both on a thread of its own. Nothing in a session depends on having one.
 *
 * The signal "changed" follows a new path, trouble or notice. */
#pragma once

#include "session.h"

#define DP_TYPE_KEEPER (dp_keeper_get_type())
G_DECLARE_FINAL_TYPE(DpKeeper, dp_keeper, DP, KEEPER, GObject)

/* It has no atlas until one of the three below is called. Flush it before letting it go. */
DpKeeper *dp_keeper_new(DpSession *session);
/* NULL if the session has none. */
DpKeeper *dp_keeper_of(DpSession *session);

/* Opens the last atlas, or the default one. If that fails, the trouble says so. */
void dp_keeper_resume(DpKeeper *self);
/* These two replace the session's work, and change nothing if they fail. They fail if that work
 * cannot be saved, unless it has just been given up. */
gboolean dp_keeper_open(DpKeeper *self, const char *path, GError **error);
gboolean dp_keeper_create(DpKeeper *self, const char *path, GError **error);
void dp_keeper_give_up_unsaved(DpKeeper *self);

/* Works in the background. If saving is in trouble, the copy becomes the session's atlas. */
void dp_keeper_save_copy(DpKeeper *self, const char *path);
/* Saves without waiting for the next turn. */
void dp_keeper_retry(DpKeeper *self);
/* Waits for the disk, and returns whether all work is saved. A zoom or a pose is not work. */
gboolean dp_keeper_flush(DpKeeper *self);
/* The same, but also TRUE if what is not saved has just been given up. */
gboolean dp_keeper_may_leave(DpKeeper *self);

/* NULL before there is an atlas. */
const char *dp_keeper_get_path(DpKeeper *self);
char *dp_keeper_make_name(DpKeeper *self);
char *dp_keeper_make_default_path(void);

/* Why saving fails, or NULL. */
const char *dp_keeper_get_trouble(DpKeeper *self);
/* Any other failure, until it is set to NULL. */
const char *dp_keeper_get_notice(DpKeeper *self);
void dp_keeper_set_notice(DpKeeper *self, const char *notice);

/* Returns through `task` a GArray of at most `limit` AtlasDot, for a map that is loading. */
void dp_keeper_sample(DpKeeper *self, DpMap *map, guint limit, GTask *task);
