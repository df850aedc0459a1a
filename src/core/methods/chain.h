/* Motions as plain values, until the window's players hold a Motion. */
#pragma once

#include "core/methods/motion.h"

#include <string.h>

typedef enum {
    CHAIN_SIMPLE,
    CHAIN_SPHERICAL
} ChainKind;

typedef struct {
    double theta, omega;
} SimpleState;

typedef struct {
    double motion[128];
    ChainKind kind;
    Model model;
    double energy, time;
} Chain;

static inline bool chain_take(Chain *chain, ChainKind kind, Motion *motion)
{
    if (!motion)
        return false;
    *chain = (Chain){{0}, kind, *motion_model(motion), motion_energy(motion)};
    memcpy(chain->motion, motion, motion_kind(motion)->size);
    motion_free(motion);
    return true;
}

static inline bool chain_init_simple(Chain *chain, const Model *model, const SimpleState *state,
                                     double tolerance, PendulumError *error)
{
    return chain_take(chain, CHAIN_SIMPLE,
                      motion_new_of_kind(&MOTION_SIMPLE, model, &(PendulumIntegrator){0},
                                         (double[]){state->theta, state->omega}, error));
}

static inline bool chain_init_spherical(Chain *chain, const Model *model,
                                        const SphericalState *state, double tolerance,
                                        PendulumError *error)
{
    return chain_take(chain, CHAIN_SPHERICAL, motion_new_spherical(model, state, error));
}

static inline bool chain_advance(Chain *chain, double until, uint64_t steps)
{
    MotionRun run = {(Motion *)chain, NULL, 1, until, steps};
    motion_advance(&run, 1);
    chain->time = motion_now(run.data)->time;
    return run.outcome == PENDULUM_REACHED_TIME;
}

#define CHAIN_GETTER(type, name, value)                 \
    static inline type chain_##name(const Chain *chain) \
    {                                                   \
        const Motion *m = (const Motion *)chain;        \
        return value;                                   \
    }
CHAIN_GETTER(double, energy_error, motion_now(m)->energy_error)
CHAIN_GETTER(double, measured_period, motion_measured_period(m))
CHAIN_GETTER(double, exact_period, motion_exact_period(m))
CHAIN_GETTER(double, momentum_error, motion_momentum_error(m))
CHAIN_GETTER(SphericalState, spherical_state, motion_spherical_state(m))
CHAIN_GETTER(SimpleState, simple_state,
             ((SimpleState){motion_now(m)->state.theta1, motion_now(m)->state.omega1}))
