/* The chaotic share of a map, from samples spread evenly over its area. */
#pragma once

#include "core/analysis/lyapunov.h"

/* One of an endless sequence of points, any stretch of which covers the region's area evenly. */
PendulumPoint chaos_sample(const PendulumRegion *region, size_t index);
/* The samples from `first` on, which is a multiple of LYAPUNOV_FULL_RUN_EVERY. */
LyapunovSet *chaos_samples_new(const Model *model, double energy, size_t first, size_t count,
                               PendulumError *error);

typedef struct {
    double share;       /* of the map's area, from 0 to 1 */
    double share_error; /* one standard deviation, were the samples random */
    double exponent;    /* the median in the chaotic sea, 1 / time; NaN if there is no sea */
    size_t samples;     /* that have finished; the others are left out */
    size_t undecided;   /* of those; they count as not chaotic */
} ChaosSummary;

/* Of the results of one energy's sets, put together in any order. */
ChaosSummary chaos_summarize(const LyapunovResult *results, size_t count);
/* Its share_error, from the counts of chaotic and of all samples. */
double chaos_share_error(double chaotic, double samples);
