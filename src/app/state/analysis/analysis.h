/* The base class of whatever explains the current map. Each analysis computes in a batch of its
 * own, has its own actions, and keeps its results and switches in notes, which the atlas saves.
 *
 * The signal "changed" follows new results and switches, and "redraw" those that show on the map.
 * "present" asks for the results to be brought into view. */
#pragma once

#include "app/state/actions.h"
#include "app/state/selection/selection.h"
#include "engine/batch.h"
#include "tasks/notes.h"

typedef struct {
    GObject parent_instance;
    DpSelection *selection;
    DpNotifier *notifier;
    DpNotes *notes; /* the document's */
    Batch *batch;
    GActionMap *actions; /* NULL without a window */

    GSignalGroup *map_signals;
    guint update_source;
} DpAnalysis;

/* The actions' data is the analysis. Every method is optional. */
typedef struct {
    GObjectClass parent_class;
    const char *title; /* of its progress bar, untranslated */
    BatchKind batch;
    size_t task_offset; /* of the batch's owner in the instance; 0 is the analysis itself */
    EnginePriority priority;
    const GActionEntry *actions;
    int action_count;

    /* Catches up with the map, its trajectories, the selection and the notes. */
    void (*update)(DpAnalysis *self);
    void (*update_actions)(DpAnalysis *self);
    void (*draw)(DpAnalysis *self, Scene *scene);
    /* The user has stopped the batch. */
    void (*cancelled)(DpAnalysis *self);
    /* Frees all that it knows, for another atlas or at the end. */
    void (*clear)(DpAnalysis *self);
} DpAnalysisClass;

#define DP_TYPE_ANALYSIS (dp_analysis_get_type())
GType dp_analysis_get_type(void);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DpAnalysis, g_object_unref)

gpointer dp_analysis_new(GType type, DpSelection *selection, DpNotifier *notifier);
void dp_analysis_add_actions(DpAnalysis *self, GActionMap *window);
const char *dp_analysis_get_title(DpAnalysis *self);
/* Adds its results to a scene of the current map. */
void dp_analysis_draw(DpAnalysis *self, Scene *scene);

/* The rest is for subclasses. */

DpMap *dp_analysis_get_map(DpAnalysis *self);
/* Calls update(), once for a burst of changes and before the next frame. */
void dp_analysis_queue_update(DpAnalysis *self);
void dp_analysis_changed(DpAnalysis *self, gboolean redraw);
void dp_analysis_present(DpAnalysis *self);

/* A switch is a boolean action, and a note of the same name. */
gboolean dp_analysis_get_switch(DpAnalysis *self, const char *name);
void dp_analysis_set_switch(DpAnalysis *self, const char *name, gboolean on);
/* The change_state of such an action. */
void dp_analysis_change_switch(GSimpleAction *action, GVariant *state, gpointer self);
