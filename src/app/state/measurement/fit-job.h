/* Reads a measurement, or fits one. Both block, so a job has a thread of its own; to a Batch it is
 * a sliced object that waits for that thread. Freeing a job cancels it. */
#pragma once

#include "tasks/fit/comparison.h"

/* A fit, and all that takes a pass over its samples. Any thread may hold one. */
typedef struct {
    Fit *fit;
    GArray *crossings[2];      /* MeasuredCrossing, by PendulumSection */
    Graph *residuals, *energy; /* for the main thread alone */
    int references;
} DpFitResult;

DpFitResult *dp_fit_result_ref(DpFitResult *result);
void dp_fit_result_unref(DpFitResult *result);

/* The caller may take any of these. */
typedef struct {
    Measurement *measurement;
    char *first_lines; /* of the file, also if it was refused; may be NULL */
    DpFitResult *result;
    GError *error;
} DpFitOutcome;

typedef struct DpFitJob DpFitJob;

DpFitJob *dp_fit_job_new_reading(const char *path, const MeasurementFormat *format);
DpFitJob *dp_fit_job_new_fitting(Measurement *measurement, double gravity);
gboolean dp_fit_job_work(DpFitJob *job);
double dp_fit_job_progress(DpFitJob *job);
/* Once the work is done. */
DpFitOutcome *dp_fit_job_outcome(DpFitJob *job);
void dp_fit_job_free(DpFitJob *job);
