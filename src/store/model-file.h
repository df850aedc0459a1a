/* A model as a key file: one `name = value` on each line, under the names of the options. */
#pragma once

#include "core/model/model.h"

#include <glib.h>

/* What the file leaves out has its default. The model is not checked, since options may follow. */
gboolean model_file_read(const char *path, Model *model, GError **error);
/* `comment` may be NULL, or several lines. The section is not a part of the file. */
gboolean model_file_write(const char *path, const Model *model, const char *comment,
                          GError **error);
