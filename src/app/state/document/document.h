/* The user's work: one map for each model and energy, notes, and the edits that can be undone.
 *
 * The signals "clearing" and "cleared" come before and after it is emptied for another atlas, and
 * "editing" (a DpMap) before an edit of that map is done, undone or redone. "changed" follows
 * that of any map. */
#pragma once

#include "app/state/document/group.h"
#include "app/state/history.h"

#define DP_TYPE_DOCUMENT (dp_document_get_type())
G_DECLARE_FINAL_TYPE(DpDocument, dp_document, DP, DOCUMENT, GObject)

DpDocument *dp_document_new(DpNotifier *notifier);
/* Forgets all maps, notes and history. The caller then selects a new map. */
void dp_document_clear(DpDocument *self);

/* The workers that compute its trajectories. They last as long as the document. */
Engine *dp_document_get_engine(DpDocument *self);
DpHistory *dp_document_get_history(DpDocument *self);
/* Those that belong to no one trajectory. */
DpNotes *dp_document_get_notes(DpDocument *self);
/* The maps that are not empty, by energy. */
GListModel *dp_document_get_maps(DpDocument *self);
/* Between these that list stays as it is, and then it changes at once. */
void dp_document_freeze_maps(DpDocument *self);
void dp_document_thaw_maps(DpDocument *self);
/* Whether trajectories are still on their way from the atlas. */
void dp_document_set_incomplete(DpDocument *self, gboolean is_incomplete);

/* A table of its trajectories, in which an AtlasTrajectory finds its like. */
GHashTable *dp_document_index(DpDocument *self);
/* Adds one to such a table, unless its like is there. Returns whether it did. */
gboolean dp_index_add(GHashTable *index, DpTrajectory *trajectory);

/* These return a reference to a map, which is made if need be. */
DpMap *dp_document_ensure_map(DpDocument *self, const Model *model, double energy);
DpMap *dp_document_ensure_map_for_pose(DpDocument *self, const Model *model,
                                       const PendulumState *pose);
DpMap *dp_document_ensure_map_for_record(DpDocument *self, const AtlasTrajectory *record);

/* Doubles its points, but never goes past the next multiple of DP_POINTS_PER_RUN. */
void dp_document_compute_more(DpDocument *self, DpTrajectory *trajectory);

/* Each of these is one step that can be undone. */
void dp_document_add(DpDocument *self, DpMap *map, DpTrajectory *const *trajectories, guint count);
void dp_document_remove(DpDocument *self, DpMap *map, DpTrajectory *trajectory);
void dp_document_remove_latest(DpDocument *self, DpMap *map);
void dp_document_remove_group(DpDocument *self, DpMap *map, DpGroup *group);
void dp_document_clear_map(DpDocument *self, DpMap *map);
void dp_document_recolor(DpDocument *self, DpMap *map, DpTrajectory *trajectory, Color color);
/* Replaces an imported trajectory, or with NULL all on the map, by accurate ones of the same start,
 * length and looks. A single one that is unreadable and no import is restarted. */
void dp_document_recompute(DpDocument *self, DpMap *map, DpTrajectory *imported);

/* Computes from their starts all whose points cannot be read, but for imports. They come out the
 * same to the bit, so there is nothing to undo. */
void dp_document_recompute_unreadable(DpDocument *self);

/* Gathers the edits of one step that may reach several maps. */
typedef struct {
    DpDocument *document;
    GArray *edits;     /* DpEdit, which own their trajectories and maps */
    GHashTable *known; /* an index of the trajectories that the document has or is about to get */
} DpEditList;

DpEditList *dp_edit_list_new(DpDocument *document);
void dp_edit_list_free(DpEditList *list);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DpEditList, dp_edit_list_free)
/* Adds a trajectory to the map of its energy, and starts it on its way to `count` points. If the
 * map or the list has it already, lengthens that one and returns FALSE. */
gboolean dp_edit_list_add(DpEditList *list, DpTrajectory *trajectory, guint position, size_t count);
/* Does the edits, of which there must be some, and offers with `message` to undo them. */
void dp_edit_list_apply(DpEditList *list, const char *message);
