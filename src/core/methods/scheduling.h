/* For schedulers that keep the kernel's lanes full themselves. */
#pragma once

#include "core/methods/motion.h"

/* No kernel advances more trajectories at once. */
#define KERNEL_MAX_LANES 16

/* Advances up to kernel_lanes() unfinished runs side by side, and returns as soon as one
 * has ended. */
void motion_advance_lanes(MotionRun *const *runs, size_t count);

size_t kernel_lanes(void);
/* Fails if PENDULUM_KERNEL names a kernel that cannot run here, and is therefore ignored. */
bool kernel_check(PendulumError *error);
