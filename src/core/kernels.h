/* The builds of kernel/kernel.c, and the choice between them at run time. */
#pragma once

#include <pendulum/data.h>

/* Advances one run in each of `count` lanes until at least one has ended. The runs share a
 * section. */
typedef void Kernel(PendulumRun *const *runs, size_t count);

typedef struct {
    Kernel *vector;
    Kernel *single; /* a lone trajectory is quicker without idle lanes */
} KernelPair;

typedef struct {
    const char *name;
    size_t lanes;
    bool (*is_supported)(void);
    KernelPair exact, draft;
} InstructionSet;

const InstructionSet *kernels_select(void);
