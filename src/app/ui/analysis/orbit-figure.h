/* The closed figure that the lower bob draws in one period of the selected orbit, with the pendulum
 * moving along it. */
#pragma once

#include "app/state/selection/selection.h"

#include <gtk/gtk.h>

GtkWidget *dp_orbit_figure_new(DpSelection *selection);
