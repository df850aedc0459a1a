/* The butterfly effect: pendulums released together, and how they drift apart. */
#pragma once

#include "app/state/workspace/workspace.h"

#include <gtk/gtk.h>

GtkWidget *dp_butterfly_view_new(DpWorkspace *workspace);
