/* The crossings of the trajectories on show, as the table that `pendulum section` writes. */
#pragma once

#include "app/state/session/session.h"

/* Returns at once. The name's extension decides the format. */
void dp_points_save(DpSession *session, const char *path);
