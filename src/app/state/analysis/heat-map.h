/* Rough exponents on a grid over the visible part of the section, coarse cells first. */
#pragma once

#include "app/state/analysis/analysis.h"
#include "plot/heat.h"

#define DP_TYPE_HEAT_MAP (dp_heat_map_get_type())
G_DECLARE_FINAL_TYPE(DpHeatMap, dp_heat_map, DP, HEAT_MAP, DpAnalysis)

/* NULL while it is off. */
const Heat *dp_heat_map_get_heat(DpHeatMap *self);
