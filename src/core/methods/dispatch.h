/* The builds of kernel/planar.c, and the choice between them at run time. */
#pragma once

#include "core/methods/motion.h"

/* Advances one run in each of `count` lanes until at least one has ended. The runs share a section
 * and a number of tangents. */
typedef void Kernel(MotionRun *const *runs, size_t count);

typedef enum {
    FAMILY_PLAIN,
    FAMILY_TANGENT, /* each run is the first member of a TangentRun */
    FAMILY_DAMPED,  /* plain runs that have friction */
    FAMILY_COUNT,
} KernelFamily;

/* As motion_advance(), for an array of structures of `size` bytes that begin with their run. */
void dispatch_runs(KernelFamily family, void *runs, size_t count, size_t size);
