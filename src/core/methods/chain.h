/* The simple pendulum and the spherical double pendulum, on the Taylor kernel. A Chain is plain
 * data: copy it by assignment, and free nothing. */
#pragma once

#include "core/model/model.h"

#include <stdint.h>

typedef enum {
    CHAIN_SIMPLE,    /* one rod in a plane: mass1, length1 and gravity of the model */
    CHAIN_SPHERICAL, /* two rods in space */
} ChainKind;

typedef struct {
    double theta; /* rad, from the downward vertical */
    double omega; /* rad / time */
} SimpleState;

/* Of the two masses, upper first, as (x, y, z) from the pivot with z up. */
typedef struct {
    double position[2][3];
    double velocity[2][3];
} SphericalState;

/* Unit rods and their velocities in scaled units. The last axis in use points down. */
typedef struct {
    double rod[2][3];
    double velocity[2][3];
} ChainRods;

typedef struct {
    ChainKind kind;
    Model model;
    double energy; /* at the start; 0 when hanging at rest */
    double time;   /* since the start */

    /* Private. */
    double time_unit, tolerance;
    ChainRods start, step_start, now;
    double step_start_time;
    double since_passage, measured_period;
    double exact_period;
} Chain;

/* These leave `chain` as it is when they refuse. A tolerance of 0 is the default. */
bool chain_init_simple(Chain *chain, const Model *model, const SimpleState *state, double tolerance,
                       PendulumError *error);
/* Rods that are too long, too short or stretching by less than 1e-4 of their length or speed are
 * taken for rounded, and mended. */
bool chain_init_spherical(Chain *chain, const Model *model, const SphericalState *state,
                          double tolerance, PendulumError *error);

/* Advances to the time `until` in at most `steps` steps of some microseconds each, and returns
 * whether it got there. Where it stops has no effect on the motion. It never goes backwards. */
bool chain_advance(Chain *chain, double until, uint64_t steps);

/* (E − E0) / E0; 0 at rest. */
double chain_energy_error(const Chain *chain);

/* For CHAIN_SIMPLE. The angle is in (−π, π]. */
SimpleState chain_simple_state(const Chain *chain);
/* The time between the latest two passages through the bottom in the same direction; NaN until
 * there have been two. */
double chain_measured_period(const Chain *chain);
/* Of a swing there and back, or of one turn, from the elliptic integral. At rest it is that of
 * small swings; on the separatrix, and at rest without gravity, it is infinite. */
double chain_exact_period(const Chain *chain);

/* For CHAIN_SPHERICAL. */
SphericalState chain_spherical_state(const Chain *chain);
/* The change in angular momentum about the vertical, relative to a bound that the energy sets on
 * it, since the momentum itself may be 0. */
double chain_momentum_error(const Chain *chain);
