/* Shows the first lines of a measurement's file, and lets the user say how to read it. */
#pragma once

#include "app/state/measurement/measurement.h"

#include <gtk/gtk.h>

GtkWidget *dp_format_form_new(DpMeasurement *measurement);
