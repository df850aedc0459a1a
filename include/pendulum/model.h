/* The planar double pendulum: its parameters, its states and its Poincaré section.
 *
 * Any consistent units will do. Angles are radians from the downward vertical, positive to the
 * right.
 *
 * The structs of this library never change: a new setting or result comes as a new function. */
#pragma once

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* Why a call was refused: the value, the cause and what is allowed. Every function that takes one
 * also takes NULL. */
typedef struct {
    char message[256];
} PendulumError;

/* A section is one rod hanging straight down as it swings to the right. Its map plots the angle and
 * the momentum of the other rod. */
typedef enum {
    PENDULUM_SECTION_THETA2, /* θ2 = 0 with ω2 > 0, plotted as (θ1, L1) */
    PENDULUM_SECTION_THETA1, /* θ1 = 0 with ω1 > 0, plotted as (θ2, L2) */
} PendulumSection;

typedef struct {
    double mass1, mass2;     /* upper and lower bob; mass */
    double length1, length2; /* upper and lower rod; length */
    double gravity;          /* length / time², 0 or more */
    PendulumSection section;
} PendulumModel;

typedef struct {
    double theta1, theta2; /* rad */
    double omega1, omega2; /* rad / time */
} PendulumState;

/* One value for each rod, upper rod first. */
typedef struct {
    double upper, lower;
} PendulumPair;

/* A place on the map. */
typedef struct {
    double angle;    /* rad */
    double momentum; /* mass · length² / time */
} PendulumPoint;

/* The part of the map that one energy can reach: L² ≤ 2 inertia (energy − weight (1 − cos θ)). */
typedef struct {
    double energy;  /* mass · length² / time² */
    double inertia; /* mass · length² */
    double weight;  /* energy gained by raising the rod to the horizontal */
} PendulumRegion;

/* Unit masses, lengths and gravity, and the section θ2 = 0. */
PendulumModel pendulum_model_default(void);
bool pendulum_model_equal(const PendulumModel *a, const PendulumModel *b);
bool pendulum_model_check(const PendulumModel *model, PendulumError *error);
bool pendulum_model_check_energy(const PendulumModel *model, double energy, PendulumError *error);
bool pendulum_model_check_state(const PendulumModel *model, const PendulumState *state,
                                PendulumError *error);

/* m1·g·l1, or m1·l1² without gravity. */
double pendulum_model_energy_unit(const PendulumModel *model);

/* 0 when both bobs hang at rest. */
double pendulum_energy(const PendulumModel *model, const PendulumState *state);
/* L1 and L2, the momenta conjugate to the angles. */
PendulumPair pendulum_momenta(const PendulumModel *model, const PendulumState *state);
/* Angular accelerations, rad / time². */
PendulumPair pendulum_accelerations(const PendulumModel *model, const PendulumState *state);
/* The same angle in (−π, π]. */
double pendulum_wrap_angle(double angle);

PendulumRegion pendulum_region(const PendulumModel *model, double energy);
/* The largest |angle|: π once the rod can turn over. */
double pendulum_region_max_angle(const PendulumRegion *region);
/* The largest |momentum| at an angle, or 0 beyond the region's tips. */
double pendulum_region_max_momentum(const PendulumRegion *region, double angle);
bool pendulum_region_contains(const PendulumRegion *region, PendulumPoint point);

/* The one state on the section that has this energy and lies at this point. */
bool pendulum_section_state(const PendulumModel *model, double energy, PendulumPoint point,
                            PendulumState *state, PendulumError *error);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
