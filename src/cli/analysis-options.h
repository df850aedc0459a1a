/* What the commands that analyse the map have in common. */
#pragma once

#include "cli/model-options.h"

/* Tangent vectors come from the Taylor method alone, so a choice of method gets a warning. */
void analysis_options_warn_of_method(const ModelOptions *options);
gboolean analysis_options_read_model(const ModelOptions *options, Model *model, GError **error);
