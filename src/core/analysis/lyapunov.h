/* The largest Lyapunov exponents of a set of starts, and their verdicts. They are computed in
 * slices, as orbit.h describes.
 *
 * A start's result does not depend on the set it is in, so threads share a job by taking a set
 * each. One of LYAPUNOV_SET_SIZE keeps the vector lanes full. */
#pragma once

#include "core/analysis/verdict.h"

#include <stddef.h>

#define LYAPUNOV_SET_SIZE 64
#define LYAPUNOV_RECORD_SIZE 64
#define LYAPUNOV_FULL_RUN_EVERY 4

/* All zero is the default. */
typedef struct {
    double time; /* 0 for each start's default */
    bool rough;  /* for a heat map: the default time is a tenth, and the steps are longer */
    /* For the verdict alone: a start stops once it is chaotic, or regular after many steps. */
    bool stop_when_decided;
    /* For a share: a start stops at its first verdict, but a chaotic one whose index is a multiple
     * of LYAPUNOV_FULL_RUN_EVERY runs to the end, for the sea's exponent. */
    bool for_share;
} LyapunovSettings;

typedef struct {
    double exponent; /* ln(growth of a tangent vector) / time; 1 / time */
    /* What colours show: the exponent if chaotic, 0 if regular, and otherwise the part of it that
     * linear growth does not explain. */
    double excess_exponent;
    double time; /* so far */
    Verdict verdict;
    Doubt doubt;
    bool finished;
    bool stopped_early; /* so the exponent is only a rough one */
} LyapunovResult;

/* How the exponent converged, at times evenly spaced in their logarithm. */
typedef struct {
    double times[LYAPUNOV_RECORD_SIZE], exponents[LYAPUNOV_RECORD_SIZE];
    size_t count;
} LyapunovRecord;

/* About a thousand of the slowest swings or turns. */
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
