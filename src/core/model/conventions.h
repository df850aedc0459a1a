/* Starts as other books give them: with momenta, or with the energy measured from the pivot. */
#pragma once

#include "core/model/model.h"

/* The inverse of model_momenta(). */
PendulumState model_state_of_momenta(const Model *model, double theta1, double theta2,
                                     PendulumPair momenta);

/* False for an energy of 0 or less that may have been measured from the height of the pivot. The
 * message then says what to add. */
bool model_check_above_rest(const Model *model, double energy, PendulumError *error);
