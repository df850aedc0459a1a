/* The map in 3D, on the surface of its energy. */
#pragma once

#include "app/state/workspace/workspace.h"

#include <gtk/gtk.h>

GtkWidget *dp_shell_view_new(DpWorkspace *workspace);
