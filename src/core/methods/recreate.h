/* Makes a trajectory again from what its getters gave. */
#pragma once

#include "core/methods/motion.h"

/* A start on the section has the energy that was asked for, and its state has that only to
 * rounding. So it takes both to give the same Motion to the bit. */
Motion *motion_recreate(const Model *model, const PendulumIntegrator *integrator,
                        const PendulumState *start, double energy, PendulumError *error);
