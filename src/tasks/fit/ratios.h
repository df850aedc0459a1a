/* One of the many pendulums that have given ratios. */
#pragma once

#include "tasks/fit/measurement.h"

/* As in the output of `pendulum fit`: "C/A" and so on. */
extern const char *const RATIO_NAMES[RATIO_COUNT];

/* Its arms are as near to uniform bars as the ratios allow, and the upper one has a mass of 1.
 * Without a `length_ratio`, l2 / l1, the lower centre lies in the middle of its arm. Fails if no
 * pendulum within the limits has the ratios. */
gboolean ratios_to_model(const double ratios[RATIO_COUNT], double gravity, double length_ratio,
                         Model *model);
