/* A button that names the backdrop's two colours, and opens the key to all that the map shows. */
#pragma once

#include <gtk/gtk.h>

GtkWidget *dp_legend_new(GSettings *settings);
