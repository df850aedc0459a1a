/* The steps by which a plot was zoomed: an array of Viewport, the current one last. Without any,
 * the plot shows its whole view. */
#pragma once

#include "plot/viewport.h"

GArray *dp_zoom_steps_new(void);
Viewport dp_zoom_steps_get_view(const GArray *steps, const Viewport *whole);
/* The later moves of one gesture are not new steps, and replace the current one. */
void dp_zoom_steps_add(GArray *steps, Viewport view, gboolean new_step);
void dp_zoom_steps_go_back(GArray *steps);

/* For a view that comes from a file. */
gboolean dp_zoom_step_is_valid(const Viewport *view);
