/* What our programs know of the methods, and a later version may change. */
#pragma once

#include "core/methods/motion.h"

#define METHOD_COUNT (PENDULUM_HEUN + 1)

/* A relative energy error above this marks a trajectory as unreliable. */
#define UNRELIABLE_ENERGY_ERROR 1e-3
