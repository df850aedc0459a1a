/* The crossings of the trajectories on show, as the table that `pendulum section` writes. */
#pragma once

#include "app/state/workspace/workspace.h"

/* Returns at once. The name's extension decides the format. */
void dp_points_save(DpWorkspace *workspace, const char *path);
