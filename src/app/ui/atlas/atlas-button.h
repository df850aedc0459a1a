/* The atlas's name, which it also gives to the window, and its menu. It watches the file for the
 * autosave. */
#pragma once

#include "app/state/atlas/autosave.h"

#include <adwaita.h>

GtkWidget *dp_atlas_button_new(GtkWindow *window, DpAutosave *autosave);
