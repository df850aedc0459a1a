/* The builds of kernel/planar.c, and the choice between them at run time. */
#pragma once

#include "core/methods/motion.h"

/* Advances one run in each of `count` lanes until at least one has ended. The runs share a section
 * and a number of tangents. */
typedef void Kernel(MotionRun *const *runs, size_t count);

typedef enum {
    FAMILY_PLAIN,
    FAMILY_TANGENT, /* each run is the first member of a TangentRun */
    FAMILY_COUNT,
} KernelFamily;

typedef struct {
    size_t lanes;
    Kernel *exact, *draft;
} KernelPair;

typedef struct {
    const char *name;
    bool (*is_supported)(void);
    /* Widest first, and down to one lane: a few trajectories are quicker without idle lanes. */
    const KernelPair *widths[FAMILY_COUNT][4];
} InstructionSet;

const InstructionSet *kernels_select(void);
