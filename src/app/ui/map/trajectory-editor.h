/* A popover with a trajectory's colour, name and start. */
#pragma once

#include "app/state/selection/selection.h"

#include <gtk/gtk.h>

GtkWidget *dp_trajectory_editor_new(DpSelection *selection, DpTrajectory *trajectory);
