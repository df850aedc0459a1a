/* The guided tour. It has a workspace of its own, so the user's maps and preferences stay as they
 * are. */
#pragma once

#include <gtk/gtk.h>

GtkWindow *dp_tour_window_new(GtkWindow *parent);
