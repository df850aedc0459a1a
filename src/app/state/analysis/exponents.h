/* The Lyapunov exponent of each trajectory on the map, and colours that show it. */
#pragma once

#include "app/state/analysis/analysis.h"
#include "app/state/analysis/heat-map.h"
#include "core/analysis/lyapunov.h"

#define DP_TYPE_EXPONENTS (dp_exponents_get_type())
G_DECLARE_FINAL_TYPE(DpExponents, dp_exponents, DP, EXPONENTS, DpAnalysis)

/* Its switches. */
#define DP_MEASURE_CHAOS "measure-chaos"
#define DP_COLOR_BY_CHAOS "color-by-chaos"

/* It shares its scale of colours with the heat map, which must outlive it. */
DpExponents *dp_exponents_new(DpSelection *selection, DpNotifier *notifier, DpHeatMap *heat_map);

/* Whether the trajectory, which may be NULL, has been measured. `record` may be NULL. */
gboolean dp_trajectory_get_exponent(DpTrajectory *trajectory, LyapunovResult *result,
                                    LyapunovRecord *record);
