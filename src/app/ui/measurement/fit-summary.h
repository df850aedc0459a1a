/* What is known of a measurement, in words and numbers: the fit with its warnings, or why there is
 * none, and how the file was understood. */
#pragma once

#include "app/state/measurement/measurement.h"

#include <gtk/gtk.h>

GtkWidget *dp_fit_summary_new(DpMeasurement *measurement);

/* A message that follows a colon on the command line, made to stand alone. */
char *dp_sentence_from(const char *message);
