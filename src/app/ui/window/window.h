/* A thin frame around the explorer: header bar, messages and remembered geometry. */
#pragma once

#include "app/state/workspace/workspace.h"

#include <adwaita.h>

#define DP_TYPE_WINDOW (dp_window_get_type())
G_DECLARE_FINAL_TYPE(DpWindow, dp_window, DP, WINDOW, AdwApplicationWindow)

GtkWindow *dp_window_new(GtkApplication *application, DpWorkspace *workspace);
