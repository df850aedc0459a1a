/* Rough exponents at every pixel of the visible part of the section, as a Field. */
#pragma once

#include "app/state/analysis/analysis.h"

#define DP_TYPE_HEAT_MAP (dp_heat_map_get_type())
G_DECLARE_FINAL_TYPE(DpHeatMap, dp_heat_map, DP, HEAT_MAP, DpAnalysis)

/* Of the map on the screen, in device pixels. */
void dp_heat_map_set_size(DpHeatMap *self, int width, int height);
/* The exponent at the hot end of its scale; NaN while it is off. */
double dp_heat_map_get_top(DpHeatMap *self);
