/* The map, both pendulums and the list as one widget. Its controls use the actions of actions.h
 * under the prefix "win". */
#pragma once

#include "app/state/workspace/workspace.h"

#include <adwaita.h>

#define DP_TYPE_EXPLORER (dp_explorer_get_type())
G_DECLARE_FINAL_TYPE(DpExplorer, dp_explorer, DP, EXPLORER, AdwBin)

GtkWidget *dp_explorer_new(DpWorkspace *workspace);

/* Room for a side panel beside the largest pane. */
AdwBin *dp_explorer_get_panel(DpExplorer *self);
/* The views that take the largest pane in turn. */
AdwViewStack *dp_explorer_get_views(DpExplorer *self);
