/* Makes a trajectory again from what its getters gave. */
#pragma once

#include <pendulum/data.h>

/* A start on the section has the energy that was asked for, and its state has that only to
 * rounding. So it takes both to give the same PendulumData to the bit. */
PendulumData *pendulum_data_recreate(const PendulumModel *model,
                                     const PendulumIntegrator *integrator,
                                     const PendulumState *start, double energy,
                                     PendulumError *error);
