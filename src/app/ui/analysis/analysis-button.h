/* The analysis menu, with the actions that it adds to the window. Results go into `panel`. */
#pragma once

#include "app/state/workspace/workspace.h"

#include <adwaita.h>

GtkWidget *dp_analysis_button_new(GtkApplicationWindow *window, DpWorkspace *workspace,
                                  AdwBin *panel);
