/* Turns tracked positions into angles, about the pivot and the joint that it finds. */
#pragma once

#include "tasks/fit/measurement.h"

/* Fills in the samples, with 0 along −y, and leaves out marks that are off their rods. */
gboolean marks_to_angles(const MeasurementTable *table, Measurement *measurement, GError **error);
