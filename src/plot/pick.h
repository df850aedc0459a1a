/* What lies under the pointer. */
#pragma once

#include "plot/scene.h"

/* The layer with the point, mirror image or start in view that is nearest to `position`, or NULL
 * if none is within `reach` logical pixels. It reads every point. */
const SceneLayer *pick_nearest_layer(const Scene *scene, const PlotArea *area,
                                     PlotPosition position, double reach);
