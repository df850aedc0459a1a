/* Opens and saves the current model as a file. */
#pragma once

#include "app/state/workspace/workspace.h"

#include <gtk/gtk.h>

GtkWidget *dp_model_file_buttons_new(DpWorkspace *workspace);
/* What the button for saving does. A fitted model is saved with its ratios. */
void dp_model_ask_to_save(DpWorkspace *workspace, GtkWidget *button);
