/* The Poincaré map of a workspace, with its gestures. */
#pragma once

#include "app/state/workspace/workspace.h"

#include <gtk/gtk.h>

GtkWidget *dp_map_view_new(DpWorkspace *workspace);
