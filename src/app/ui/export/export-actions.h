/* The actions that export the current map, or copy its picture or a trajectory's command. */
#pragma once

#include "app/state/workspace/workspace.h"

#include <gtk/gtk.h>

#define DP_TYPE_EXPORT_ACTIONS (dp_export_actions_get_type())
G_DECLARE_FINAL_TYPE(DpExportActions, dp_export_actions, DP, EXPORT_ACTIONS, GObject)

/* The window keeps them, and the workspace too. */
DpExportActions *dp_export_actions_new(GtkApplicationWindow *window, DpWorkspace *workspace);
