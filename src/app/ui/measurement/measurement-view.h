/* The Measurement view: a real pendulum's motion, its fit, and the two side by side. */
#pragma once

#include "app/state/workspace/workspace.h"

#include <gtk/gtk.h>

GtkWidget *dp_measurement_view_new(DpWorkspace *workspace);
/* Those that open a measurement and bring the view forward. The view itself is built later. */
void dp_measurement_add_actions(DpMeasurement *measurement, GtkApplicationWindow *window);
/* What "open-measurement-at" does, for a path that need not be UTF-8. */
void dp_measurement_open_in_window(gpointer window, const char *path);
