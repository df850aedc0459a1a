/* Shared by the session's files: session.c has the object and what is on show, session-start.c
 * starts motions, and the others edit the maps. */
#pragma once

#include "app/state/session/map-registry.h"
#include "app/state/session/session.h"

struct _DpSession {
    GObject parent_instance;

    GSettings *settings;
    Engine *engine;
    DpPlayback *playback;
    DpHistory *history;
    DpMapRegistry *map_registry;
    DpNotes *notes;

    DpMap *map;
    PendulumIntegrator integrator;
    EngineJob *scout;         /* looks ahead for the selected trajectory's first crossing */
    DpTrajectory *head_start; /* of the latest preview; on no map */
};

/* Forgets all maps, notes and history. The caller then shows a map from the map registry. */
void dp_session_forget_all(DpSession *self);
/* Returns a reference to the map that this trajectory belongs on. */
DpMap *dp_session_get_map_for(DpSession *self, const AtlasTrajectory *record);
/* The pose must have the map's energy. */
void dp_session_show_pose(DpSession *self, DpMap *map, const PendulumState *pose);
/* Where Start would begin anew: the selected trajectory's start, or the pose. */
PendulumState dp_session_get_starting_pose(DpSession *self);

typedef struct {
    GArray *edits;     /* DpEdit, which own their trajectories and maps */
    GHashTable *known; /* for each map, the set of trajectories that it has or is about to get */
} DpPlan;

DpPlan *dp_plan_new(void);
void dp_plan_free(DpPlan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DpPlan, dp_plan_free)
/* Plans to add a trajectory to the map of its energy, and starts it on its way to `count` points.
 * If the map or the plan has it already, lengthens that one and returns FALSE. */
gboolean dp_session_plan_addition(DpSession *self, DpPlan *plan, DpTrajectory *trajectory,
                                  guint position, size_t count);

/* Plain text, with an offer to undo the latest step. */
void dp_session_notify_undoable(DpSession *self, const char *message);
void dp_session_explain_halt(DpSession *self, PendulumOutcome reason);

/* The parts of dp_session_make_trajectory(), for making many before any is added. */
guint dp_session_next_number(DpSession *self);
DpTrajectory *dp_session_make_numbered(Motion *data, guint number);
