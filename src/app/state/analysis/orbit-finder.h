/* Finds the periodic orbit at a point, and marks those that were found. */
#pragma once

#include "app/state/analysis/analysis.h"
#include "app/state/document/orbit-note.h"
#include "core/analysis/orbit-search.h"

#define DP_TYPE_ORBIT_FINDER (dp_orbit_finder_get_type())
G_DECLARE_FINAL_TYPE(DpOrbitFinder, dp_orbit_finder, DP, ORBIT_FINDER, DpAnalysis)

/* Whether the next click on the map is to be searched at. */
gboolean dp_orbit_finder_get_awaiting_click(DpOrbitFinder *self);
void dp_orbit_finder_set_awaiting_click(DpOrbitFinder *self, gboolean awaiting_click);
/* Plays the orbit, or says that there is none. A period of 0 is worked out. */
void dp_orbit_finder_search(DpOrbitFinder *self, PendulumPoint near, int period);

/* Plays an orbit of the current map, which gains it as a trajectory if need be. Its name
 * includes that of its branch, which may be NULL. */
void dp_orbit_play(DpSelection *selection, const Orbit *orbit, const char *branch);
