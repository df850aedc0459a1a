/* An autosave loads the points of the current map by itself, and those of others on request. */
#pragma once

#include "app/state/atlas/autosave.h"

void dp_autosave_load_map(DpAutosave *self, DpMap *map);
