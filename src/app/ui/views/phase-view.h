/* The watched trajectory as a curve in phase space, above its angles and energies over time. */
#pragma once

#include "app/state/workspace/workspace.h"

#include <gtk/gtk.h>

GtkWidget *dp_phase_view_new(DpWorkspace *workspace);
