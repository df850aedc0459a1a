/* Exact values of the current pendulum's pose and model, and the double pendulum's method. */
#pragma once

#include "app/state/systems/systems.h"

#include <gtk/gtk.h>

GtkWidget *dp_setup_form_new(DpSystems *systems, DpSelection *selection, GSettings *settings,
                             DpNotifier *notifier);
