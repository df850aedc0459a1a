/* A fit, and all that takes a pass over its samples. Any thread may hold one. */
#pragma once

#include "tasks/fit/comparison.h"

typedef struct {
    Fit *fit;
    GArray *crossings[2];      /* MeasuredCrossing, by PendulumSection */
    Graph *residuals, *energy; /* for the main thread alone */
} DpFitResult;

/* Takes the fit. This is too slow for the main thread. */
DpFitResult *dp_fit_result_new(Fit *fit);
DpFitResult *dp_fit_result_ref(DpFitResult *result);
void dp_fit_result_unref(DpFitResult *result);
