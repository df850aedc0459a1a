/* A button with the current model's name, which chooses, saves and deletes named models. */
#pragma once

#include "app/state/workspace/workspace.h"

#include <gtk/gtk.h>

GtkWidget *dp_model_menu_new(DpWorkspace *workspace);
