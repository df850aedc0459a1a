/* The motion of a real pendulum, as the angles of its arms. docs/measurements.md has the methods.
 */
#pragma once

#include "core/model/model.h"
#include "store/tables/measurement-file.h"

#include <math.h>

/* All that angles can determine, in the terms of ModelConstants. */
typedef enum {
    RATIO_COUPLING,  /* C / A */
    RATIO_INERTIA2,  /* B / A */
    RATIO_WEIGHT1,   /* W1 / A, 1 / s² */
    RATIO_WEIGHT2,   /* W2 / A */
    RATIO_FRICTION1, /* k1 / A, 1 / s */
    RATIO_FRICTION2, /* k2 / A */
    RATIO_COUNT,
} Ratio;

typedef struct {
    double time;     /* s, rising */
    double angle[2]; /* rad from hanging, upper arm first; in (−π, π] */
    gboolean begins_trial;
} MeasuredSample;

typedef struct Measurement {
    MeasuredSample *samples;
    guint count;
    char *columns;    /* as MeasurementFormat takes them */
    GPtrArray *notes; /* texts that say how the file was understood */

    double length_ratio; /* l2 / l1, from positions; or 0 */
    double pivot_noise;  /* if the pivot is the centre of the joint's circle, its scatter / l1 */

    double amplitude;  /* rms swing of the arm that moves more, rad */
    double time_scale; /* in which the quicker arm advances by a radian of its phase, s */
    double time_step;  /* the median one */
    double guess[RATIO_COUNT];

    /* Another reading of the lower angle that only a fit can rule out; or NULL. */
    struct Measurement *rival;
} Measurement;

/* It blocks. An error names the file and the cause, also where the file is too short, holds no
 * motion or is plainly no double pendulum. */
Measurement *measurement_read(const char *path, const MeasurementFormat *format, GError **error);
Measurement *measurement_parse(GBytes *file, const MeasurementFormat *format, GError **error);
/* From any thread. A measurement never changes. */
Measurement *measurement_ref(Measurement *measurement);
void measurement_unref(Measurement *measurement);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Measurement, measurement_unref)

/* The last sample at or before a time, or else the first. */
guint measurement_find(const Measurement *measurement, double time);

/* Whether the motion cannot be followed from the sample before to this one. */
static inline gboolean measurement_has_gap(const Measurement *measurement, guint index)
{
    const MeasuredSample *sample = &measurement->samples[index];
    return index == 0 || sample->begins_trial ||
           sample->time - sample[-1].time >
               fmax(2.5 * measurement->time_step, 0.7 * measurement->time_scale);
}
