/* One periodic orbit followed as the energy or a parameter varies, and the events on the way. */
#pragma once

#include "core/analysis/orbit.h"

#include <stddef.h>

/* Atlases store the values of both enumerations. */
typedef enum {
    BRANCH_NO_EVENT,
    BRANCH_PITCHFORK,       /* the trace is 2, and two mirror images split off */
    BRANCH_PERIOD_DOUBLING, /* the trace is −2, and an orbit of twice the duration splits off */
    BRANCH_FOLD,            /* the trace is 2, and the branch turns back */
} BranchEvent;

/* "", "pitchfork", "period-doubling" or "fold". */
const char *branch_event_name(BranchEvent event);
/* How many branches are born at it. */
int branch_event_daughters(BranchEvent event);

typedef struct {
    double value; /* of what is varied */
    Orbit *orbit; /* its first point moves smoothly along the branch, unless the edge takes it */
    BranchEvent event;
} BranchStep;

typedef enum {
    BRANCH_GROWING,
    BRANCH_COMPLETE, /* it reached an end of the range */
    BRANCH_TURNED,   /* at a fold that it was not to go round */
    BRANCH_MERGED,   /* with the orbit that it splits off from */
    BRANCH_CLOSED,   /* it is a loop */
    BRANCH_UNSEEN,   /* it no longer crosses the section, or does so too often */
    BRANCH_UNSTABLE, /* too much so to follow */
    BRANCH_LOST,     /* no step succeeds, however short */
} BranchEnd;

typedef struct {
    int parameter; /* an index into MODEL_PARAMETERS, or ORBIT_ENERGY */
    double low, high;
    bool round_folds;
    double max_daughter_trace; /* 0 to follow them as far as any orbit */
} BranchRange;

/* Rejects a range at whose ends the model or the energy is not allowed. */
bool branch_check_range(const Model *model, double energy, const BranchRange *range,
                        PendulumError *error);

typedef struct Branch Branch;

/* From an orbit of `model`, within the range, towards its high or its low end. */
Branch *branch_new(const Model *model, const Orbit *start, const BranchRange *range, bool upwards,
                   PendulumError *error);
/* One of the branches born at an event, numbered from 0. */
Branch *branch_new_daughter(const Model *model, const BranchStep *event, const BranchRange *range,
                            int daughter, PendulumError *error);
void branch_free(Branch *branch);
bool branch_work(Branch *branch);
/* From 0 to 1. It may fall after a fold. */
double branch_progress(const Branch *branch);
/* The orbits passed, without the one that it began at. The list only grows, but may move in the
 * next `work` call. */
const BranchStep *branch_steps(const Branch *branch, size_t *count);
BranchEnd branch_end(const Branch *branch);
