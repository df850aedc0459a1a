/* The window's keyboard shortcuts. */
#pragma once

#include <gtk/gtk.h>

void dp_shortcuts_add(GtkWindow *window);
