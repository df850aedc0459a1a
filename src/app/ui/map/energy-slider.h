/* A logarithmic slider for the energy of the current map, with a mark for each of the user's. */
#pragma once

#include "app/state/selection/selection.h"

#include <gtk/gtk.h>

GtkWidget *dp_energy_slider_new(DpSelection *selection, DpNotifier *notifier);
