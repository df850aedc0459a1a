/* The pendulum in 2D, whose bobs can be dragged. */
#pragma once

#include "app/state/selection/selection.h"
#include "app/state/systems/simple.h"

#include <gtk/gtk.h>

GtkWidget *dp_pendulum_view_new(DpSelection *selection, GSettings *settings);
GtkWidget *dp_pendulum_view_new_simple(DpSimple *simple);
