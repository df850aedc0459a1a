/* The window's commands on atlases, its drop target, and its question before work is lost. */
#pragma once

#include "app/state/workspace/workspace.h"

#include <adwaita.h>

/* The workspace must have a autosave. */
void dp_atlas_actions_add(GtkApplicationWindow *window, DpWorkspace *workspace);
