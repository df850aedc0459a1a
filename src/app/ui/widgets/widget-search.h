/* Finds widgets by their type. */
#pragma once

#include <gtk/gtk.h>

/* Those that are on the screen, from `top` down, the nearest to it first. They are borrowed. */
GPtrArray *dp_widget_find_mapped(GtkWidget *top, GType type);
