/* The first time that either arm passes over the top, for many starts of one model.
 *
 * A start's result does not depend on the set it is in, on the kernel, or on the time limits at
 * which its search has paused. */
#pragma once

#include "core/methods/taylor.h"

typedef enum {
    FLIP_NOT_YET,
    FLIP_FOUND,
    FLIP_NEVER, /* the energy is too low, or friction has made it so */
} FlipOutcome;

/* How far the search from one start has come. A later set with the same model, energy and
 * tolerance can carry it on. The members are private. */
typedef struct {
    TaylorState state;
    double time; /* of the state, or of the flip; in scaled units */
    FlipOutcome outcome;
} FlipSearch;

typedef struct {
    Model model;
    double energy; /* no start has more; it sets the units */
    double tolerance;
    double until; /* time */
} FlipSettings;

typedef struct FlipSet FlipSet;

/* The caller fills in `searches` before the first work, and keeps them while the set lasts. */
FlipSet *flip_set_new(const FlipSettings *settings, FlipSearch *searches, size_t count,
                      PendulumError *error);
void flip_set_free(FlipSet *set);
/* The search from a start that has not moved yet. */
FlipSearch flip_set_begin(const FlipSet *set, const PendulumState *start);
/* Works for a few milliseconds, and returns whether there is more to do. */
bool flip_set_work(FlipSet *set);
/* The share of the searches that have begun. */
double flip_set_progress(const FlipSet *set);
/* What had happened by the time limit. `time` is set for FLIP_FOUND. */
FlipOutcome flip_set_result(const FlipSet *set, size_t index, double *time);

/* The rest is for the methods. */

/* The fraction of the step at which a rod first passes over the top, or INFINITY. `end_sine` is
 * that of the rod at the start of the next step. */
double taylor_find_flip(const TaylorStep *step, int rod, double end_sine);

/* What kernel/flips.c works through, in scaled units. */
typedef struct {
    TaylorConstants constants;
    FrictionConstants friction;
    double barrier, until;
    FlipSearch *searches;
    size_t count, begun;
    /* Begun, and waiting for the next call. */
    size_t paused[2 * KERNEL_MAX_LANES], paused_count;
} FlipQueue;

/* Takes at most so many steps in all its lanes. */
typedef void FlipKernel(FlipQueue *queue, int steps);
FlipKernel *dispatch_flip_kernel(bool damped, bool draft);

/* The next search that needs a step, or NULL. */
FlipSearch *flip_queue_pop(FlipQueue *queue);
