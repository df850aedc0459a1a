/* One row for each trajectory of the current map. */
#pragma once

#include "app/state/selection/selection.h"

#include <gtk/gtk.h>

GtkWidget *dp_trajectory_list_new(DpSelection *selection, GSettings *settings,
                                  DpNotifier *notifier);
