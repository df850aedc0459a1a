/* Explains the map on show: periodic orbits, their manifolds and their branches through energy,
 * Lyapunov exponents, the heat map, and the chaotic share against energy. It decorates the
 * selection's scenes, and keeps its results and its switches in notes, which the atlas saves.
 *
 * The signal "changed" follows new results and switches. */
#pragma once

#include "app/state/analysis/chore.h"
#include "app/state/document/orbit-note.h"
#include "app/state/selection/selection.h"
#include "core/analysis/lyapunov.h"

#define DP_TYPE_ANALYSIS (dp_analysis_get_type())
G_DECLARE_FINAL_TYPE(DpAnalysis, dp_analysis, DP, ANALYSIS, GObject)

typedef enum {
    DP_CHORE_SEARCH,
    DP_CHORE_BRANCH,
    DP_CHORE_POLISH,
    DP_CHORE_MANIFOLDS,
    DP_CHORE_EXPONENTS,
    DP_CHORE_HEAT,
    DP_CHORE_SHARES,
    DP_CHORE_COUNT,
} DpChoreId;

/* Switches, named as their notes and their actions are. */
#define DP_MEASURE_CHAOS "measure-chaos"
#define DP_COLOR_BY_CHAOS "color-by-chaos"
#define DP_HEAT_MAP "heat-map"

DpAnalysis *dp_analysis_new(DpSelection *selection, DpNotifier *notifier);
/* Adds the results to a scene of the current map. */
void dp_analysis_draw(DpAnalysis *self, Scene *scene);
/* Returns whether the click was awaited. */
gboolean dp_analysis_take_click(DpAnalysis *self, const PendulumPoint *point);
DpChore *dp_analysis_get_chore(DpAnalysis *self, DpChoreId id);

gboolean dp_analysis_get_switch(DpAnalysis *self, const char *name);
void dp_analysis_set_switch(DpAnalysis *self, const char *name, gboolean on);

/* While it aims, the next click on the map asks for the orbit there. */
gboolean dp_analysis_get_aiming(DpAnalysis *self);
void dp_analysis_set_aiming(DpAnalysis *self, gboolean aiming);
/* Adds the orbit to the map as a trajectory and plays it, or says that there is none. A period of 0
 * is worked out. */
void dp_analysis_find_orbit(DpAnalysis *self, PendulumPoint near, int period);
/* `orbit` is of the map on show. */
void dp_analysis_play_orbit(DpAnalysis *self, const Orbit *orbit);

/* Of the selected orbit. */
gboolean dp_analysis_get_manifolds(DpAnalysis *self);
void dp_analysis_set_manifolds(DpAnalysis *self, gboolean shown);

/* Follows the selected orbit to both ends of the energy slider, in place of any other. */
void dp_analysis_follow_orbit(DpAnalysis *self);
void dp_analysis_forget_branch(DpAnalysis *self);
/* By energy; none if the branch is of another model. */
const BranchStep *dp_analysis_get_branch(DpAnalysis *self, size_t *count);
/* The followed orbit at the energy on show, or NULL. */
const Orbit *dp_analysis_get_followed(DpAnalysis *self);

/* Whether the trajectory, which may be NULL, has been measured. `record` may be NULL. */
gboolean dp_trajectory_get_exponent(DpTrajectory *trajectory, LyapunovResult *result,
                                    LyapunovRecord *record);

typedef struct {
    double energy, share, samples;
} DpShare;

/* Carries on from what is known of this model. */
void dp_analysis_measure_shares(DpAnalysis *self);
/* DpShare, by energy; those without samples are yet to come. */
GArray *dp_analysis_get_shares(DpAnalysis *self);
