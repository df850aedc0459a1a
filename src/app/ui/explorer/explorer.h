/* The double pendulum's part of the window: side panel, views, both pendulums and the list. */
#pragma once

#include "app/state/workspace/workspace.h"

#include <adwaita.h>

#define DP_TYPE_EXPLORER (dp_explorer_get_type())
G_DECLARE_FINAL_TYPE(DpExplorer, dp_explorer, DP, EXPLORER, AdwBin)

GtkWidget *dp_explorer_new(DpWorkspace *workspace);
/* Once it is in its window: adds the actions "view" and "analysis-panel" there, and gives the
 * views to the switcher. */
void dp_explorer_join_window(DpExplorer *self, AdwViewSwitcher *switcher);
