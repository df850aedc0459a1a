/* A measurement's angles, residuals and energy against time, and how long the model keeps up. A
 * click on a graph chooses a moment. Where there is no room for all three, it offers a choice. */
#pragma once

#include "app/state/measurement/measurement.h"

#include <gtk/gtk.h>

GtkWidget *dp_replay_graphs_new(DpMeasurement *measurement, GSettings *settings);
