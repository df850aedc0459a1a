/* Chaos defeats a fit of one long run, so a measurement is cut into short pieces, each with a free
 * starting state. This compares one piece with the model, and eliminates that state. */
#pragma once

#include "tasks/fit/measurement.h"

/* The unknowns that all pieces share: the ratios, and then these. */
enum {
    SHARED_ZERO = RATIO_COUNT,      /* of each angle, rad */
    SHARED_PIVOT = SHARED_ZERO + 2, /* its error to the right and downwards, over l1 */
    SHARED_COUNT = SHARED_PIVOT + 2,
    STATE_COUNT = 4,
};

/* The state of a fit that one pass over the pieces reads. */
typedef struct {
    const Measurement *measurement;
    double shared[SHARED_COUNT];
    double noise;                  /* of an angle, rad */
    Model models[1 + RATIO_COUNT]; /* of the ratios, and with each in turn nudged */
    double sizes[RATIO_COUNT];     /* against which a change of a ratio is large or small */

    /* For each sample. A piece writes its own part. */
    PendulumState *states;
    double (*residuals)[2]; /* measured − model, rad */
} Estimate;

/* Makes the models. Fails if the ratios are no pendulum's. */
gboolean estimate_prepare(Estimate *estimate);
/* A residual beyond this is a stray. */
double estimate_stray_limit(const Estimate *estimate);

typedef struct {
    guint first, count; /* samples */
    PendulumState start;

    /* What the latest comparison found. */
    gboolean usable;
    guint strays;
    /* The normal equations of the shared unknowns, lower triangle, without the start. */
    double matrix[SHARED_COUNT * (SHARED_COUNT + 1) / 2], vector[SHARED_COUNT];
    /* The start's step is own_step − response · the shared step. */
    double own_step[STATE_COUNT], response[SHARED_COUNT][STATE_COUNT];
} Piece;

/* Pieces of about this duration that span no gap, without those in which nothing moves. They start
 * from the estimate's states where it has them, and otherwise from the samples. */
GArray *pieces_cut(const Estimate *estimate, double duration, guint min_samples);
/* Different pieces may be compared on different threads. */
void piece_compare(Piece *piece, const Estimate *estimate);
/* Follows `share` of a step. */
void piece_follow(Piece *piece, const Estimate *estimate, const double step[SHARED_COUNT],
                  double share);
