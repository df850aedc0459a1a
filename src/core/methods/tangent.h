/* Planar trajectories that carry tangent vectors: the linearised flow, for Lyapunov exponents and
 * Jacobians. As with motion_advance(), the numbers depend neither on the processor, nor on the
 * neighbours, nor on where the runs end. */
#pragma once

#include "core/methods/motion.h"

enum {
    TANGENT_MAX_COUNT = 2
};

/* The displacement e^log_growth · direction, at equal times: at a crossing it has not been moved
 * along the flow onto the section. */
typedef struct {
    PendulumState direction; /* of length 1, as a plain vector (θ1, θ2, ω1, ω2) */
    double log_growth;       /* ln of the length; the vector given at the start counts too */
} Tangent;

/* A tangent as the kernel holds it: 2^exponent times these rods and velocities. */
typedef struct {
    double variables[8];
    double exponent;
} TangentSeed;

typedef struct {
    /* The trajectory, its limits and the outcome, as for motion_advance(). To carry on, raise a
     * limit and advance again. motion_now() gives the state and the time. */
    MotionRun run;
    int count;

    /* Where the trajectory stands. The two tangents evolve independently: they are not made
     * orthogonal. */
    Tangent tangents[TANGENT_MAX_COUNT];
    PendulumPair turns; /* (θ − θ at the start) / 2π of each rod, with θ not wrapped */

    /* Private: the start of the present step. */
    TangentSeed step_tangents[TANGENT_MAX_COUNT];
    double step_angles[2];
} TangentRun;

/* Rewinds `motion`, whose method must be taylor, without friction, and attaches one or two finite
 * vectors that are not zero. The limits are those of motion_run_default(). The run borrows
 * `motion`, which nothing else may advance meanwhile. Tolerances of 1e-9 and above use the short
 * series, which is much quicker.
 */
TangentRun tangent_run_default(Motion *motion, const PendulumState *vectors, int count);

/* Advances every run to its end, side by side in vector lanes, on the calling thread. */
void tangent_advance(TangentRun *runs, size_t count);

/* The whole displacement, which overflows once log_growth passes 700. */
PendulumState tangent_vector(const Tangent *tangent);
