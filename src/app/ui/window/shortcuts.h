/* The window's keyboard shortcuts. */
#pragma once

#include <gtk/gtk.h>

void dp_keys_add(GtkWindow *window);
