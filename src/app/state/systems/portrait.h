/* The picture of the simple pendulum's (θ, ω) plane. Each motion keeps to a level curve of the
 * energy, which is drawn from its formula, and so is sharp at any zoom. */
#pragma once

#include "app/state/systems/simple.h"
#include "plot/scene.h"

/* The separatrix, the curves and, with `backdrop`, faint ones in between. */
Scene *dp_portrait_make_scene(DpSimple *simple, const Viewport *viewport, gboolean backdrop);
/* Adds to the path what `area` shows of the curve through `start`. */
void dp_portrait_trace(cairo_t *cr, const PlotArea *area, DpSimple *simple, SimpleState start);
/* The nearest curve that is at most `reach` pixels from a point, or DP_NO_CURVE. */
int dp_portrait_pick(DpSimple *simple, const PlotArea *area, PendulumPoint point, double reach);
