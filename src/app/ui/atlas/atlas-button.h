/* The atlas's name and menu, with the actions, banner and drop target that it adds to the window.
 */
#pragma once

#include "app/state/workspace/workspace.h"

#include <adwaita.h>

/* NULL for a workspace that has no autosave. */
GtkWidget *dp_atlas_button_new(GtkApplicationWindow *window, DpWorkspace *workspace);
