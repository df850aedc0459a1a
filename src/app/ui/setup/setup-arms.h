/* The double pendulum's Set-up beyond its point masses. */
#pragma once

#include "app/state/workspace/workspace.h"
#include "app/ui/setup/setup-form.h"

/* Adds the sections for arms and friction to a form whose owner is a DpSelection. `accessors` get
 * and set the parameter whose index is their offset. */
void dp_setup_form_add_arms(DpSetupForm *form, DpField accessors);
/* Buttons that open and save the model as a file. */
GtkWidget *dp_model_file_buttons_new(DpWorkspace *workspace);
/* What the second one does. A fitted model is saved with its ratios. */
void dp_model_ask_to_save(DpWorkspace *workspace, GtkWidget *button);
