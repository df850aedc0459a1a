/* A first guess at the ratios, and at where each angle has its zero, with nothing integrated. */
#pragma once

#include "tasks/fit/measurement.h"

typedef struct {
    double ratios[RATIO_COUNT]; /* without friction */
    double zeros[2];            /* the angles at which the arms hang, rad */
    double misfit;              /* what the equations leave unexplained, from 0 to about 1 */
} Regression;

/* It reads the samples and their time scale, at a cost that does not grow with their number. Fails
 * if the ratios are not those of any pendulum. */
gboolean regression_run(const Measurement *measurement, Regression *result);
