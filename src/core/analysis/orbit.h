/* Periodic orbits: finding them, naming them and following them through energy.
 *
 * A long computation is an object whose `work` call takes a few milliseconds and returns whether
 * there is more to do. It may be read or freed between any two calls. Constructors copy their
 * arguments, and return NULL when they reject them or memory runs out. */
#pragma once

#include "core/model/model.h"

#include <stddef.h>

#define ORBIT_MAX_PERIOD 32

typedef struct {
    double energy;
    int period;                             /* the least, in crossings */
    PendulumPoint points[ORBIT_MAX_PERIOD]; /* in the order of their crossings */
    double duration;                        /* of one period, time */
    double jacobian[2][2]; /* of one period from points[0]: ∂(angle, momentum)' / ∂(…) by rows */
    double trace;          /* of the Jacobian */
    int turns1, turns2;    /* net turns of each rod in one period, anticlockwise */
    double correlation;    /* of ω1 and ω2: 1 in phase, −1 in antiphase */
} Orbit;

/* Rejects a period that does not fit an Orbit. */
bool orbit_check_period(int period, PendulumError *error);
/* Fills in the turns and the correlation from the energy and the points. */
bool orbit_measure_motion(const Model *model, Orbit *orbit);
/* Whether the periods and the turns agree, as they do all along a branch. */
bool orbit_same_motion(const Orbit *a, const Orbit *b);

/* Whether |trace| ≤ 2. */
bool orbit_is_stable(const Orbit *orbit);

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

/* Converges on the orbit of the same period at `energy`, from a guess at that energy or near it.
 * Takes about as long as one `work` call. */
bool orbit_polish(const Model *model, const Orbit *guess, double energy, Orbit *orbit);

typedef struct {
    double energy;
    PendulumPoint near;
    int period; /* 0 to work it out; the orbit found may have a divisor of it */
    /* How far from `near` an orbit may be, unless `near` lies in its island. As a share of the
     * allowed region's width and height; 0 for the default, 0.02. */
    double reach;
} OrbitQuery;

typedef struct OrbitSearch OrbitSearch;

OrbitSearch *orbit_search_new(const Model *model, const OrbitQuery *query, PendulumError *error);
void orbit_search_free(OrbitSearch *search);
bool orbit_search_work(OrbitSearch *search);
/* From 0 to 1. */
double orbit_search_progress(const OrbitSearch *search);
/* The best so far, with points[0] the nearest to the query. NULL if there is none. */
const Orbit *orbit_search_result(const OrbitSearch *search);

typedef enum {
    BRANCH_GROWING,
    BRANCH_COMPLETE, /* it reached the energy asked for */
    BRANCH_FOLD,     /* it turns back in energy, or merges with another orbit */
    BRANCH_EDGE,     /* it meets the edge of the allowed region, where its period changes */
    BRANCH_LOST,     /* it is too unstable to follow */
} BranchEnd;

typedef struct {
    Orbit orbit;
    bool changes_stability; /* here the trace passes 2 or −2 */
} BranchStep;

/* One orbit followed through energy, up or down. */
typedef struct Branch Branch;

Branch *branch_new(const Model *model, const Orbit *start, double to_energy, PendulumError *error);
void branch_free(Branch *branch);
bool branch_work(Branch *branch);
/* From 0 to 1. */
double branch_progress(const Branch *branch);
/* The orbits passed, beginning with the start; points[0] moves smoothly along them. The list only
 * grows, but may move in the next `work` call. */
const BranchStep *branch_steps(const Branch *branch, size_t *count);
BranchEnd branch_end(const Branch *branch);
