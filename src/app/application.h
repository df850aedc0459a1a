/* `double-pendulum`: its command line, its workspace and its one window. */
#pragma once

#include "app/state/workspace/workspace.h"

#include <adwaita.h>

#define DP_TYPE_APPLICATION (dp_application_get_type())
G_DECLARE_FINAL_TYPE(DpApplication, dp_application, DP, APPLICATION, AdwApplication)

DpApplication *dp_application_new(void);
/* NULL before start-up. */
DpWorkspace *dp_application_get_workspace(DpApplication *self);
