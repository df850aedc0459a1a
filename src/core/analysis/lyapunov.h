/* Chaos measured: the largest Lyapunov exponent of trajectories, and the chaotic share of a
 * section. They are computed in slices, as orbit.h describes.
 *
 * A start's result does not depend on the batch it is in, so threads share a job by taking a batch
 * each. A batch of LYAPUNOV_BATCH_SIZE keeps the vector lanes full. */
#pragma once

#include "core/model/model.h"

#include <stddef.h>

#define LYAPUNOV_BATCH_SIZE 64
#define LYAPUNOV_RECORD_SIZE 64

typedef enum {
    LYAPUNOV_UNDECIDED,
    LYAPUNOV_REGULAR,
    LYAPUNOV_CHAOTIC,
} LyapunovVerdict;

/* "undecided", "regular" or "chaotic". */
const char *lyapunov_verdict_name(LyapunovVerdict verdict);

/* All zero is the default. */
typedef struct {
    double time; /* 0 for each start's default */
    bool rough;  /* for a heat map: the default time is a tenth, and the steps are longer */
} LyapunovSettings;

typedef struct {
    double exponent; /* ln(growth of a tangent vector) / time; 1 / time */
    double time;     /* so far */
    LyapunovVerdict verdict;
    bool finished;
    bool cut_short; /* a census had its verdict, so the exponent is only a rough one */
} LyapunovResult;

/* How the exponent converged, at times evenly spaced in their logarithm. */
typedef struct {
    double times[LYAPUNOV_RECORD_SIZE], exponents[LYAPUNOV_RECORD_SIZE];
    size_t count;
} LyapunovRecord;

/* Some hundreds of swings or turns. */
double lyapunov_default_time(const Model *model, double energy);

typedef struct LyapunovBatch LyapunovBatch;

/* NULL settings are the defaults. */
LyapunovBatch *lyapunov_batch_new(const Model *model, const PendulumState *starts, size_t count,
                                  const LyapunovSettings *settings, PendulumError *error);
void lyapunov_batch_free(LyapunovBatch *batch);
bool lyapunov_batch_work(LyapunovBatch *batch);
/* From 0 to 1. */
double lyapunov_batch_progress(const LyapunovBatch *batch);
size_t lyapunov_batch_count(const LyapunovBatch *batch);
/* One for each start, as far as it has come. */
const LyapunovResult *lyapunov_batch_results(const LyapunovBatch *batch);
const LyapunovRecord *lyapunov_batch_record(const LyapunovBatch *batch, size_t index);

/* One of an endless sequence of points, any stretch of which covers the region's area evenly. */
PendulumPoint chaos_sample(const PendulumRegion *region, size_t index);
/* A batch of the samples from `first` on. Most stop as soon as their verdict is known. */
LyapunovBatch *chaos_batch_new(const Model *model, double energy, size_t first, size_t count,
                               PendulumError *error);

typedef struct {
    double share;    /* of the section's area, from 0 to 1 */
    double exponent; /* the median in the chaotic sea, 1 / time; NaN if there is no sea */
    size_t samples;  /* that have finished; the others are left out */
} ChaosSummary;

/* Of the results of one energy's batches, put together in any order. */
ChaosSummary chaos_summarize(const LyapunovResult *results, size_t count);
