/* A fitted model beside its measurement: a prediction from one moment, the measured crossings, and
 * graphs of them. */
#pragma once

#include "core/methods/motion.h"
#include "plot/graph.h"
#include "tasks/fit/fit.h"

/* The model keeps up while both angles are within this of the measured ones: 10°, or a fifth of the
 * amplitude if that is less. */
double prediction_tolerance(const Measurement *measurement);

/* The model's own motion from the state at one sample, with nothing corrected on the way. */
typedef struct {
    guint first;     /* sample */
    GArray *states;  /* PendulumState, at each sample from there; some way past where they part */
    double keeps_up; /* s */
    gboolean parts;  /* or else the trial ended first, and `keeps_up` is a lower bound */
} Prediction;

/* From the sample at `time`, or the next that has a fitted state, or else the last such. */
Prediction *prediction_new(const Fit *fit, double time);
void prediction_free(Prediction *prediction);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Prediction, prediction_free)

typedef struct {
    double time, energy;
    PendulumPoint point;
} MeasuredCrossing;

/* MeasuredCrossing, in the fitted model's units. Friction gives each an energy of its own. */
GArray *comparison_find_crossings(const Fit *fit, PendulumSection section);

enum {
    COLOR_MODEL = 0x7A8290
};

/* Against time. A long curve is thinned to its extremes. `prediction` may be NULL. */
Graph *comparison_graph_angles_between(const Measurement *measurement, const Prediction *prediction,
                                       double from, double to, gboolean in_degrees);
/* Over the time of the prediction, if there is one, or the first swings of a long one. */
Graph *comparison_graph_angles(const Measurement *measurement, const Prediction *prediction,
                               gboolean in_degrees);
Graph *comparison_graph_residuals(const Fit *fit);
Graph *comparison_graph_energy(const Fit *fit);

/* parameter, value and uncertainty. A NULL path is standard output. */
gboolean fit_table_write(const char *path, const Fit *fit, const Prediction *prediction,
                         GError **error);
/* The three graphs' numbers at every sample. `fit`, which is of this measurement, and `prediction`
 * may be NULL. */
gboolean comparison_table_write(const char *path, const Measurement *measurement, const Fit *fit,
                                const Prediction *prediction, GError **error);
