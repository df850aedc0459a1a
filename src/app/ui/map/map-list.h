/* The maps that hold trajectories, by model and then by energy. */
#pragma once

#include "app/state/workspace/workspace.h"

#include <gtk/gtk.h>

GtkWidget *dp_map_list_new(DpWorkspace *workspace);
