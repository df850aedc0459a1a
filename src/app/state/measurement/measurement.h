/* The measurement that is open: its file, how the user wants that read, and its fit. As an analysis
 * it draws the measured crossings on the fitted model's maps. The atlas keeps none of it. */
#pragma once

#include "app/state/analysis/analysis.h"
#include "app/state/measurement/replay.h"

#define DP_TYPE_MEASUREMENT (dp_measurement_get_type())
G_DECLARE_FINAL_TYPE(DpMeasurement, dp_measurement, DP, MEASUREMENT, DpAnalysis)

typedef enum {
    DP_MEASUREMENT_NONE,
    DP_MEASUREMENT_READING,
    DP_MEASUREMENT_REFUSED,
    DP_MEASUREMENT_READ,
    DP_MEASUREMENT_FITTING,
    DP_MEASUREMENT_FITTED,
} DpMeasurementStage;

/* Valid until the next "changed". */
typedef struct {
    char *path, *first_lines;
    char *columns; /* the user's, or NULL */
    double rate;   /* the user's, or 0 */
    double gravity;
    char *refusal; /* why there is no measurement, or no fit; or NULL */
    DpFitResult *result;
} DpMeasurementInfo;

DpMeasurement *dp_measurement_new(DpSelection *selection, GSettings *settings,
                                  DpNotifier *notifier);
DpMeasurementStage dp_measurement_get_stage(DpMeasurement *self);
const DpMeasurementInfo *dp_measurement_get_info(DpMeasurement *self);
/* It holds the samples. */
DpReplay *dp_measurement_get_replay(DpMeasurement *self);

void dp_measurement_open(DpMeasurement *self, const char *path);
/* Reads the file again, and fits it if that had been asked for. */
void dp_measurement_correct(DpMeasurement *self, const MeasurementFormat *format, double gravity);
void dp_measurement_close(DpMeasurement *self);
/* If it succeeds, the fitted model becomes the current one. */
void dp_measurement_fit(DpMeasurement *self);
/* Stops the reading or the fit. */
void dp_measurement_cancel(DpMeasurement *self);

/* The fit, if its model is the current one; or NULL. */
const Fit *dp_measurement_get_current_fit(DpMeasurement *self);
/* Makes it so, in SI units, posed at the chosen moment and so on the map of that energy. */
void dp_measurement_adopt_model(DpMeasurement *self);
