/* What every pendulum on the Taylor kernel has in common. */
#pragma once

#include "core/model/mechanics.h"

#define TAYLOR_DEFAULT_TOLERANCE 1e-17
#define TAYLOR_MIN_TOLERANCE 1e-18
#define TAYLOR_MAX_TOLERANCE 1e-4
/* From this tolerance up, a short series is quicker. */
#define TAYLOR_DRAFT_TOLERANCE 1e-9

enum {
    TAYLOR_MAX_ORDER = 28,
    MAX_RODS = 2,
    MAX_AXES = 3,
};

/* The planar double pendulum, unless the build of a kernel asks for another. */
#ifndef KERNEL_RODS
#define KERNEL_RODS 2
#define KERNEL_AXES 2
#endif

enum {
    RODS = KERNEL_RODS,
    AXES = KERNEL_AXES,
};

/* A rod is a unit vector: in a plane, (sin θ, cos θ). */
enum {
    UPPER,
    LOWER
};
enum {
    RIGHT,
    DOWN = AXES - 1
};

/* The equations' constants, which kernel/recurrence.h explains, and the step control's. */
typedef struct {
    double pull[MAX_RODS];
    double gravity[MAX_RODS];
    double amplitude; /* rad, at most 1 */
    double tolerance;
} TaylorConstants;

/* From a model and an energy in units of m1 and l1. A mass2 of 0 leaves the upper rod to itself. */
TaylorConstants taylor_constants(const Mechanics *model, double energy, double tolerance);
