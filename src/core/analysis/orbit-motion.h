/* What the rods do in the course of an orbit. */
#pragma once

#include "core/analysis/orbit.h"

/* Fills in the turns and the accord from the energy and the points. */
bool orbit_measure_motion(const Model *model, Orbit *orbit);

/* Whether the periods and the turns agree, as they do all along a branch. */
bool orbit_same_motion(const Orbit *a, const Orbit *b);

/* Rejects a period that does not fit an Orbit. */
bool orbit_check_period(int period, PendulumError *error);
