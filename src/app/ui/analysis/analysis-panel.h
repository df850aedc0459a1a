/* The side panel: what analysis has found, and how far it has come. */
#pragma once

#include "app/state/workspace/workspace.h"

#include <gtk/gtk.h>

GtkWidget *dp_analysis_panel_new(DpWorkspace *workspace);
