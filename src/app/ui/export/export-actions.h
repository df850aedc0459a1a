/* The actions that export what the window shows, or copy its picture or its command. */
#pragma once

#include "app/ui/export/subject.h"

#define DP_TYPE_EXPORT_ACTIONS (dp_export_actions_get_type())
G_DECLARE_FINAL_TYPE(DpExportActions, dp_export_actions, DP, EXPORT_ACTIONS, GObject)

/* Adds the window's actions, and the group "figure" for its menu and its graphs. The window keeps
 * them, and all that is in the scope. */
DpExportActions *dp_export_actions_new(const DpExportScope *scope);
