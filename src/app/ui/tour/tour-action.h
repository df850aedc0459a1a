#pragma once

#include <gtk/gtk.h>

/* Adds "app.tour", which opens the guided tour over the window, whichever pendulum it shows. */
void dp_tour_action_add(GtkWindow *window);
