/* The pendulum in 3D, as a mechanism on a stand. */
#pragma once

#include "app/state/selection/selection.h"

#include <gtk/gtk.h>

GtkWidget *dp_mechanism_view_new(DpSelection *selection, GSettings *settings);
