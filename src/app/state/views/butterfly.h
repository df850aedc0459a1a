/* Several pendulums that follow the player's time together, on a worker. The signal "changed"
 * follows any change of them. */
#pragma once

#include "app/state/selection/selection.h"
#include "plot/fan.h"
#include "tasks/motion/ensemble.h"

#define DP_TYPE_BUTTERFLY (dp_butterfly_get_type())
G_DECLARE_FINAL_TYPE(DpButterfly, dp_butterfly, DP, BUTTERFLY, GObject)

typedef enum {
    DP_BUTTERFLY_COPIES,       /* of the watched start, with θ1 spread evenly over a difference */
    DP_BUTTERFLY_TRAJECTORIES, /* those that the map shows */
    DP_BUTTERFLY_METHODS,      /* the watched start under each method */
} DpButterflyMode;

enum {
    DP_BUTTERFLY_MOST_TRAJECTORIES = FAN_MOST_DETAILED
};

/* It takes its mode, copies and difference from the settings "views". While the start is the
 * release in the middle of their "rectangle", the copies are releases from all over that. */
DpButterfly *dp_butterfly_new(DpSelection *selection, GSettings *preferences, DpNotifier *notifier);

/* It starts inactive, and then does nothing. */
void dp_butterfly_set_active(DpButterfly *self, gboolean active);
/* For one that is inactive: new Motions at the starts of the members that it would have. The
 * getters then describe those. */
GPtrArray *dp_butterfly_make_starts(DpButterfly *self);
/* Plays the members from their starts. */
void dp_butterfly_release(DpButterfly *self);

DpButterflyMode dp_butterfly_get_mode(DpButterfly *self);
gboolean dp_butterfly_fills_rectangle(DpButterfly *self);
/* Those of DP_BUTTERFLY_COPIES. */
Copies dp_butterfly_get_copies(DpButterfly *self);
const Model *dp_butterfly_get_model(DpButterfly *self);
const FanMember *dp_butterfly_get_members(DpButterfly *self, size_t *count);
/* The time that the members show. */
double dp_butterfly_get_time(DpButterfly *self);
/* Whether that is well before the player's. They skip nothing, and catch up when they can. */
gboolean dp_butterfly_is_behind(DpButterfly *self);
/* As in Ensemble. */
const GPtrArray *dp_butterfly_get_separations(DpButterfly *self);
Graph *dp_butterfly_make_graph(DpButterfly *self);
