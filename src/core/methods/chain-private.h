/* What the simple and the spherical pendulum share. */
#pragma once

#include "core/methods/chain.h"
#include "core/methods/rods.h"

typedef struct {
    double duration;
    int order;
    /* In powers of the fraction of the step. */
    double rod[TAYLOR_MAX_ORDER + 1][MAX_RODS][MAX_AXES];
    ChainRods end;
} ChainStep;

/* The builds of kernel/chain.c. */
typedef void ChainKernel(const TaylorConstants *constants, const ChainRods *start, ChainStep *step);
ChainKernel kernel_simple, kernel_spherical;

/* Fills in all but the exact period, from rods whose velocities are in the caller's units. */
bool chain_start(Chain *chain, ChainKind kind, const Model *model, const ChainRods *rods,
                 double tolerance, PendulumError *error);
