/* How the user was looking at the work, as a text for the atlas: the current map, the pose, the
 * integrator, the selection, and each map's zoom and solo. */
#pragma once

#include "app/state/selection/selection.h"

/* It names trajectories by their positions in the atlas. */
char *dp_view_state_describe(DpSelection *selection);
/* Always selects a map. Whatever the text lacks or has wrong gets its default. It may be NULL. */
void dp_view_state_restore(DpSelection *selection, const char *text);
/* Only the zoom and solo of the maps that were not current. */
void dp_view_state_restore_maps(DpSelection *selection, const char *text);
