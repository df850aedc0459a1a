/* Every release from rest, coloured by its flip time or its exponent. */
#pragma once

#include "app/state/workspace/workspace.h"

#include <gtk/gtk.h>

GtkWidget *dp_fractal_view_new(DpWorkspace *workspace);
/* For a window that has no Butterfly view. */
GtkWidget *dp_fractal_view_new_plain(DpWorkspace *workspace);
