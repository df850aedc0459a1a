/* Newton's method for periodic orbits. */
#pragma once

#include "core/analysis/chart.h"
#include "core/analysis/orbit.h"

/* Moves the points of `orbit` onto an orbit of its period, or of a divisor, at the chart's energy,
 * and fills in the rest. Fails rather than move the first point farther than `max_shift`. */
bool shooting_converge(const Chart *chart, Orbit *orbit, double max_shift);

/* The orbit's Jacobian in the chart's units. */
Matrix shooting_monodromy(const Chart *chart, const Orbit *orbit);
