/* Keeps the steps by which each map was zoomed in a note, so that they can be gone back through
 * after a restart. */
#pragma once

#include "app/state/selection/selection.h"

/* It does so for as long as the returned object lives, which is no longer than the selection. */
GObject *dp_zoom_history_new(DpSelection *selection);
