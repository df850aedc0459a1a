/* Measured crossings, drawn over a map. Friction gives each an energy of its own, so only a few
 * belong to any one map: those are dots, the others rings, and a key on the map says so. */
#pragma once

#include "plot/scene.h"

enum {
    COLOR_MEASURED = 0xC2259B
};

/* `crossings` holds MeasuredCrossing and must not change; `energy` is the map's. */
void crossing_overlay_add(Scene *scene, GArray *crossings, double energy);
