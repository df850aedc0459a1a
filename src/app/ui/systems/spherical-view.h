/* The spherical pendulum in 3D, whose bobs can be dragged and pushed while it is stopped. */
#pragma once

#include "app/state/systems/spherical.h"

#include <gtk/gtk.h>

GtkWidget *dp_spherical_view_new(DpSpherical *spherical, GSettings *settings);
