/* The window's actions that take results away. */
#pragma once

#include "app/state/workspace/workspace.h"

#include <adwaita.h>

void dp_export_actions_add(GtkApplicationWindow *window, DpWorkspace *workspace);
