/* Shared by the analysis and its parts, one in each analysis-*.c. */
#pragma once

#include "app/state/analysis/analysis.h"
#include "plot/heat.h"
#include "plot/orbit-overlay.h"

/* A note on an orbit whose manifolds are on show. */
#define MANIFOLDS_KEY "manifolds"

struct _DpAnalysis {
    GObject parent_instance;
    DpSelection *selection;
    DpNotifier *notifier;
    GSignalGroup *map_signals;
    DpChore *chores[DP_CHORE_COUNT];
    guint update_source;

    gboolean aiming;
    OrbitQuery query;

    Model branch_model;
    Orbit branch_start;
    GArray *branch; /* BranchStep */
    size_t branch_taken[2];
    gboolean has_followed, followed_is_exact;
    Orbit followed;

    DpTrajectory *unfolding; /* whose manifolds are growing */
    GPtrArray *unmeasured;   /* DpTrajectory */

    Heat *heat;
    char *heat_key;
    GArray *heat_order; /* guint: the cells, coarse ones first */

    Model shares_model;
};

DP_CHORE_ADAPT(lyapunov_batch)

typedef struct {
    const DpChoreKind *chore;
    /* Catches up with the map, its trajectories and the notes. */
    void (*update)(DpAnalysis *self);
    void (*decorate)(DpAnalysis *self, Scene *scene);
} AnalysisPart;

extern const AnalysisPart PART_SEARCH, PART_BRANCH, PART_POLISH, PART_MANIFOLDS, PART_EXPONENTS,
    PART_HEAT, PART_SHARES;

/* Lets every part catch up, once for a burst of changes and before the next frame. */
void dp_analysis_queue_update(DpAnalysis *self);
/* Tells the panel, and the map too if `picture` has changed. */
void dp_analysis_announce(DpAnalysis *self, gboolean picture);
DpMap *dp_analysis_map(DpAnalysis *self);
DpNotes *dp_analysis_notes(DpAnalysis *self);
/* The name of a note that belongs to one model. */
char *dp_analysis_model_key(const char *prefix, const Model *model);
