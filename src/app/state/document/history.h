/* Edits to the maps, done through here so that they can be undone.
 *
 * The signal "applying" (a DpMap) comes before an edit of that map is done, undone or redone, and
 * "changed" after each step. */
#pragma once

#include "app/state/document/map.h"

#define DP_TYPE_HISTORY (dp_history_get_type())
G_DECLARE_FINAL_TYPE(DpHistory, dp_history, DP, HISTORY, GObject)

typedef enum {
    DP_EDIT_ADD,
    DP_EDIT_REMOVE,
    DP_EDIT_RECOLOR
} DpEditKind;

typedef struct {
    DpEditKind kind;
    DpTrajectory *trajectory;
    guint position; /* at which to add it */
    Color color;    /* to give it */
    DpMap *map;     /* NULL for the step's own */
} DpEdit;

/* A trajectory that comes back carries on computing on `engine`. */
DpHistory *dp_history_new(Engine *engine);

/* Does the edits in order, as one step. */
void dp_history_do(DpHistory *self, DpMap *map, const DpEdit *edits, guint count);

gboolean dp_history_can_undo(DpHistory *self);
gboolean dp_history_can_redo(DpHistory *self);
void dp_history_undo(DpHistory *self);
void dp_history_redo(DpHistory *self);
void dp_history_clear(DpHistory *self);
