/* Newton's method for periodic orbits, by multiple shooting. It fails rather than move a cycle's
 * first node by more than `max_shift`, in the scale of the energy surface. */
#pragma once

#include "core/analysis/cycle.h"

/* The orbit that a guess leads to, with its least period and the point nearest to the guess first.
 * The guess returns after `duration`, which takes about `crossings`. NULL if there is none. */
Orbit *shooting_find_orbit(const Chart *chart, PendulumPoint guess, double duration, int crossings,
                           double max_shift);

/* At the cycle's own model and energy. */
bool shooting_close(Cycle *cycle, double max_shift);
/* With λ free, moving across the family's `tangent`, which it updates. That has
 * length 1 and keeps its sense. */
bool shooting_close_in_family(Cycle *cycle, const CycleFamily *family, CycleChange *tangent,
                              double max_shift);
/* For a cycle whose trace is 2: the change of length 1 that keeps it closed at the same λ. `sense`
 * is 1 or −1. */
bool shooting_find_null_vector(Cycle *cycle, double sense, CycleChange *direction);
