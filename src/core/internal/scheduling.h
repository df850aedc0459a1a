/* For schedulers that keep the kernel's lanes full themselves. */
#pragma once

#include <pendulum/data.h>

/* No kernel advances more trajectories at once. */
#define PENDULUM_MAX_LANES 16

/* Advances up to pendulum_kernel_lanes() unfinished runs side by side, and returns as soon as one
 * has ended. */
void pendulum_advance_lanes(PendulumRun *const *runs, size_t count);

size_t pendulum_kernel_lanes(void);
/* Fails if PENDULUM_KERNEL names a kernel that cannot run here, and is therefore ignored. */
bool pendulum_kernel_check(PendulumError *error);
