/* Steps that can be undone and redone. What a step is, is up to the history's owner.
 *
 * The signal "changed" follows each step that is added, undone or redone. */
#pragma once

#include <glib-object.h>

#define DP_TYPE_HISTORY (dp_history_get_type())
G_DECLARE_FINAL_TYPE(DpHistory, dp_history, DP, HISTORY, GObject)

/* Carries out a step, and returns the step that takes it back, in its place. */
typedef gpointer (*DpApplyStep)(gpointer owner, gpointer step);

/* It keeps the latest `limit` steps. */
DpHistory *dp_history_new(guint limit, DpApplyStep apply, GDestroyNotify free_step, gpointer owner);

/* Takes the step that would undo what the owner has just done. */
void dp_history_add(DpHistory *self, gpointer step);

/* For steps that each restore a whole state: undoing then goes back past the latest one. */
void dp_history_drop_latest(DpHistory *self);
gboolean dp_history_can_undo(DpHistory *self);
gboolean dp_history_can_redo(DpHistory *self);
void dp_history_undo(DpHistory *self);
void dp_history_redo(DpHistory *self);
void dp_history_clear(DpHistory *self);
