/* The Measurement view: a real pendulum's motion, its fit, and the two side by side. */
#pragma once

#include "app/state/workspace/workspace.h"

#include <gtk/gtk.h>

GtkWidget *dp_measurement_view_new(DpWorkspace *workspace);
/* Those that open a measurement and bring the view forward. The view itself is built later. */
void dp_measurement_add_actions(DpMeasurement *measurement, GtkApplicationWindow *window);
/* Brings the view forward. */
void dp_measurement_present(GActionGroup *window);
