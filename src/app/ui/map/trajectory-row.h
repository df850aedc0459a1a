/* A trajectory's colour, name and numbers, and the buttons that act on it. */
#pragma once

#include "app/state/list/classifier.h"

#include <adwaita.h>

#define DP_TYPE_TRAJECTORY_ROW (dp_trajectory_row_get_type())
G_DECLARE_FINAL_TYPE(DpTrajectoryRow, dp_trajectory_row, DP, TRAJECTORY_ROW, GtkBox)

GtkWidget *dp_trajectory_row_new(DpSelection *selection);
/* `trajectory` is on the current map, or is NULL. */
void dp_trajectory_row_set_trajectory(DpTrajectoryRow *self, DpTrajectory *trajectory);
/* For rows in view alone, since it makes the buttons, and finds out what kind of motion an unnamed
 * trajectory is. */
void dp_trajectory_row_refresh(DpTrajectoryRow *self, DpClassifier *classifier);
