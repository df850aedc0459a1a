/* Chooses a figure's format, size and style beside a preview, and then its file. */
#pragma once

#include "app/state/workspace/workspace.h"

#include <gtk/gtk.h>

void dp_figure_dialog_show(GtkWindow *parent, DpWorkspace *workspace);
