/* The closed figure that the lower bob draws in one period of the selected orbit, with the pendulum
 * moving along it. */
#pragma once

#include "app/state/session/session.h"

#include <gtk/gtk.h>

GtkWidget *dp_orbit_figure_new(DpSession *session);
