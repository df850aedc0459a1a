/* Periodic orbits, and what is said about them.
 *
 * In this folder, a long computation is an object whose `work` call takes a few milliseconds, or
 * one solve for a long orbit, and returns whether there is more to do. It may be read or freed
 * between any two calls. Constructors copy their arguments, and return NULL when they reject them
 * or memory runs out. */
#pragma once

#include "core/model/model.h"

#define ORBIT_MAX_PERIOD 5000
/* Stands for the energy where an index into MODEL_PARAMETERS says what is varied. */
#define ORBIT_ENERGY (-1)

enum {
    ORBIT_MAX_ANCESTORS = 12 /* each divides the period by 2 or more */
};

typedef struct {
    double energy;
    int period;      /* the least, in crossings */
    double duration; /* of one period, time */
    /* Of the return map's Jacobian over one period. Exactly ±2 if it is that within its error. */
    double trace;
    /* The turns, from 0 to 1, that neighbours make clockwise round the orbit's point in one period.
     * NaN if the orbit is unstable. */
    double rotation;
    int turns1, turns2; /* net turns of each rod in one period, anticlockwise */
    double correlation; /* of ω1 and ω2: 1 in phase, −1 in antiphase */
    /* The periods of the island chains that this one lies in, outermost first, then zeros. Period 1
     * is left out. Only a search fills them in. */
    int ancestors[ORBIT_MAX_ANCESTORS];
    PendulumPoint points[]; /* in the order of their crossings */
} Orbit;

/* All zero but for the period. */
Orbit *orbit_new(int period);
Orbit *orbit_copy(const Orbit *orbit);
void orbit_free(Orbit *orbit);

/* Rejects a period outside 1 to ORBIT_MAX_PERIOD. */
bool orbit_check_period(int period, PendulumError *error);
/* Makes this point the first. */
void orbit_start_at(Orbit *orbit, int point);

/* Sets the rotation too. The Jacobian [a b; c d] of a stable orbit turns clockwise if b > c. */
void orbit_set_trace(Orbit *orbit, double trace, bool clockwise);

/* Whether |trace| ≤ 2. */
bool orbit_is_stable(const Orbit *orbit);
/* Whether |trace| = 2, so that the Jacobian does not decide the stability. */
bool orbit_is_marginal(const Orbit *orbit);

/* The larger eigenvalue of the Jacobian, or the one above the real axis. The other is its inverse.
 */
typedef struct {
    double real, imaginary;
} Multiplier;

Multiplier orbit_multiplier(const Orbit *orbit);

/* The factors by which the period grows from each ancestor to the next, and then to the orbit: 9
 * and 5 for a chain of five islands round each of nine. Returns how many, at least one. */
int orbit_descent(const Orbit *orbit, int factors[ORBIT_MAX_ANCESTORS + 1]);

typedef enum {
    ORBIT_SWING_IN_PHASE, /* neither rod turns over */
    ORBIT_SWING_IN_ANTIPHASE,
    ORBIT_SWING_MIXED,      /* partly with each other and partly against */
    ORBIT_LOWER_ROTATION,   /* the lower rod turns while the upper one swings */
    ORBIT_UPPER_ROTATION,   /* the other way about */
    ORBIT_CO_ROTATION,      /* both turn the same way */
    ORBIT_COUNTER_ROTATION, /* they turn opposite ways */
} OrbitMotion;

/* Such as counter-rotation 1:2. */
typedef struct {
    OrbitMotion motion;
    int upper, lower; /* turns in one period, without their signs */
} OrbitKind;

OrbitKind orbit_kind(const Orbit *orbit);
