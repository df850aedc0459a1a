/* How simulated time is shown: the pace of 1×, and the notches of the speed buttons. */
#pragma once

#include "core/model/model.h"

/* The simulated time that a second shows at 1×. The pendulum then swings like one of a metre on
 * Earth, and no faster at high energies. */
double dp_pace(const Model *model, double energy);

/* The multiple of the pace at a notch: 1 at notch 0, INFINITY at the last, and 0 past either end.
 */
double dp_pace_speed(int notch);
