/* Fits a model to a measurement, by multiple shooting. docs/measurements.md has the method. */
#pragma once

#include "engine/batch.h"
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

void fit_free(Fit *fit);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Fit, fit_free)

typedef struct FitState FitState;

/* The owner of a Batch of the kind FIT_BATCH. Zeroed, it is empty. */
typedef struct {
    /* Optional: follows the last round. It must not start the batch again. */
    void (*finished)(gpointer user_data);
    gpointer user_data;
    FitState *state;
} FitTask;

extern const BatchKind FIT_BATCH;

/* Stop the batch before either. After the first, start it with one part. */
void fit_task_prepare(FitTask *task, Measurement *measurement, double gravity);
void fit_task_clear(FitTask *task);
/* Once, when it has finished. It fails, with the cause, rather than give ratios that the
 * measurement does not bear out. */
Fit *fit_task_take_result(FitTask *task, GError **error);

/* All of that at once, as batch_run() does it. */
Fit *fit_run(Measurement *measurement, double gravity, guint threads, const Monitor *monitor,
             GError **error);

/* For a file of the fitted model. */
char *fit_describe(const Fit *fit);
