/* A window's commands for atlases and imports, its drop target, and the question before unsaved
 * work is left behind. */
#pragma once

#include "app/state/workspace/workspace.h"

#include <gtk/gtk.h>

#define DP_TYPE_ATLAS_ACTIONS (dp_atlas_actions_get_type())
G_DECLARE_FINAL_TYPE(DpAtlasActions, dp_atlas_actions, DP, ATLAS_ACTIONS, GObject)

/* The window owns the result, and the workspace outlives it. */
DpAtlasActions *dp_atlas_actions_new(GtkApplicationWindow *window, DpWorkspace *workspace);
