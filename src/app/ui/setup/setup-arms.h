/* The double pendulum's Set-up beyond its point masses. */
#pragma once

#include "app/state/selection/selection.h"
#include "app/ui/setup/setup-form.h"

/* Adds the rows for arms and friction to a form whose owner is a DpSelection. `accessors` get
 * and set the parameter whose index is their offset. */
void dp_setup_form_add_arms(DpSetupForm *form, DpNumberField accessors);
