/* Fits a model to a measurement, by multiple shooting. docs/measurements.md has the method. */
#pragma once

#include "engine/monitor.h"
#include "tasks/fit/measurement.h"

#define STANDARD_GRAVITY 9.80665 /* m / s² */

typedef struct {
    double value;
    double uncertainty; /* half the width of its 95% interval */
} Fitted;

typedef struct {
    Measurement *measurement; /* the one that was given, or its rival */
    Fitted ratios[RATIO_COUNT];
    Fitted length1; /* g C / W2 */
    double rms;     /* of the residuals that were used, rad */
    double spread;  /* the determinant of their covariance, which is the same for either reading */
    guint used;     /* samples */
    Model model;    /* one of the many with these ratios */

    /* For each sample; NaN where its piece was left out. */
    PendulumState *states;
    double (*residuals)[2]; /* measured − model, rad */

    GPtrArray *warnings; /* texts */
} Fit;

/* It blocks, on any thread that has a main context of its own. It fails, with the cause, rather
 * than give ratios that the measurement does not bear out. 0 threads means all processors. */
Fit *fit_run(Measurement *measurement, double gravity, guint threads, const Monitor *monitor,
             GError **error);
void fit_free(Fit *fit);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Fit, fit_free)

/* For a file of the fitted model. */
char *fit_describe(const Fit *fit);
