/* Chaos measured: the largest Lyapunov exponent of trajectories, and the chaotic share of a
 * section. They are computed in slices, as orbit.h describes.
 *
 * A start's result does not depend on the set it is in, so threads share a job by taking a set
 * each. A set of LYAPUNOV_SET_SIZE keeps the vector lanes full. */
#pragma once

#include "core/analysis/verdict.h"

#include <stddef.h>

#define LYAPUNOV_SET_SIZE 64
#define LYAPUNOV_RECORD_SIZE 64

/* All zero is the default. */
typedef struct {
    double time; /* 0 for each start's default */
    bool rough;  /* for a heat map: the default time is a tenth, and the steps are longer */
} LyapunovSettings;

typedef struct {
    double exponent; /* ln(growth of a tangent vector) / time; 1 / time */
    double time;     /* so far */
    Verdict verdict;
    bool finished;
    bool stopped_early; /* it had its verdict, so the exponent is only a rough one */
} LyapunovResult;

/* How the exponent converged, at times evenly spaced in their logarithm. */
typedef struct {
    double times[LYAPUNOV_RECORD_SIZE], exponents[LYAPUNOV_RECORD_SIZE];
    size_t count;
} LyapunovRecord;

/* Some hundreds of swings or turns. */
double lyapunov_default_time(const Model *model, double energy);

typedef struct LyapunovSet LyapunovSet;

/* NULL settings are the defaults. */
LyapunovSet *lyapunov_set_new(const Model *model, const PendulumState *starts, size_t count,
                              const LyapunovSettings *settings, PendulumError *error);
void lyapunov_set_free(LyapunovSet *set);
bool lyapunov_set_work(LyapunovSet *set);
/* From 0 to 1. */
double lyapunov_set_progress(const LyapunovSet *set);
size_t lyapunov_set_count(const LyapunovSet *set);
/* One for each start, as far as it has come. */
const LyapunovResult *lyapunov_set_results(const LyapunovSet *set);
const LyapunovRecord *lyapunov_set_record(const LyapunovSet *set, size_t index);

/* One of an endless sequence of points, any stretch of which covers the region's area evenly. */
PendulumPoint chaos_sample(const PendulumRegion *region, size_t index);
/* A set of the samples from `first` on. Most stop as soon as their verdict is known. */
LyapunovSet *chaos_samples_new(const Model *model, double energy, size_t first, size_t count,
                               PendulumError *error);

typedef struct {
    double share;    /* of the section's area, from 0 to 1 */
    double exponent; /* the median in the chaotic sea, 1 / time; NaN if there is no sea */
    size_t samples;  /* that have finished; the others are left out */
} ChaosSummary;

/* Of the results of one energy's sets, put together in any order. */
ChaosSummary chaos_summarize(const LyapunovResult *results, size_t count);

/* Former names, until their last users have changed. */
#define LyapunovBatch LyapunovSet
#define LyapunovVerdict Verdict
#define LYAPUNOV_BATCH_SIZE LYAPUNOV_SET_SIZE
#define LYAPUNOV_UNDECIDED VERDICT_UNDECIDED
#define LYAPUNOV_REGULAR VERDICT_REGULAR
#define LYAPUNOV_CHAOTIC VERDICT_CHAOTIC
#define lyapunov_verdict_name verdict_name
#define lyapunov_batch_new lyapunov_set_new
#define lyapunov_batch_free lyapunov_set_free
#define lyapunov_batch_work lyapunov_set_work
#define lyapunov_batch_progress lyapunov_set_progress
#define lyapunov_batch_count lyapunov_set_count
#define lyapunov_batch_results lyapunov_set_results
#define lyapunov_batch_record lyapunov_set_record
#define chaos_batch_new chaos_samples_new
