/* What our programs know of the methods, and a later version may change. */
#pragma once

#include <pendulum/data.h>

#define PENDULUM_METHOD_COUNT (PENDULUM_HEUN + 1)

/* A relative energy error above this marks a trajectory as unreliable. */
#define PENDULUM_UNRELIABLE_ERROR 1e-3
