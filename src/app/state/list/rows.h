/* The rows of the list of trajectories: a GListModel of the current map's DpTrajectory and DpGroup.
 * A group is followed by its members if it is open, and otherwise by the selected one alone.
 *
 * The signal "updated" follows each look at the map and the selection. */
#pragma once

#include "app/state/selection/selection.h"

#define DP_TYPE_ROWS (dp_rows_get_type())
G_DECLARE_FINAL_TYPE(DpRows, dp_rows, DP, ROWS, GObject)

DpRows *dp_rows_new(DpSelection *selection);
gboolean dp_rows_find(DpRows *self, gconstpointer item, guint *position);
void dp_rows_set_open(DpRows *self, DpGroup *group, gboolean open);
