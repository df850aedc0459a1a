/* Chooses the energy of the map, and what is done to the map as a whole. */
#pragma once

#include "app/state/workspace/workspace.h"

#include <gtk/gtk.h>

GtkWidget *dp_energy_bar_new(DpWorkspace *workspace);
