/* The row of a Fill in the list of trajectories. */
#pragma once

#include "app/state/selection/selection.h"

#include <gtk/gtk.h>

#define DP_TYPE_GROUP_ROW (dp_group_row_get_type())
G_DECLARE_FINAL_TYPE(DpGroupRow, dp_group_row, DP, GROUP_ROW, GtkBox)

GtkWidget *dp_group_row_new(DpSelection *selection, DpGroup *group);
void dp_group_row_refresh(DpGroupRow *self);
