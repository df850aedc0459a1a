/* The trajectories of one Fill, which are folded, hidden and removed together. Each has the number
 * of its group in a note. */
#pragma once

#include "app/state/document/map.h"

#define DP_TYPE_GROUP (dp_group_get_type())
G_DECLARE_FINAL_TYPE(DpGroup, dp_group, DP, GROUP, GObject)

/* Only a view of the notes, which its maker keeps up to date. */
struct _DpGroup {
    GObject parent_instance;
    guint number;
    GPtrArray *members; /* DpTrajectory, in the order of their map */
};

/* Makes a new group of trajectories that are about to join the map. */
void dp_group_form(DpMap *map, DpTrajectory *const *trajectories, guint count);
/* 0 for a trajectory in no group. */
guint dp_trajectory_get_group(DpTrajectory *trajectory);

/* It has no members yet. */
DpGroup *dp_group_new(guint number);
char *dp_group_make_name(DpGroup *self);
gboolean dp_group_is_open(DpGroup *self);
void dp_group_set_open(DpGroup *self, gboolean open);
/* Whether any member is. */
gboolean dp_group_is_visible(DpGroup *self);
void dp_group_set_visible(DpGroup *self, gboolean visible);
