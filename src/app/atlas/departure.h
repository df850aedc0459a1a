/* The question before work that cannot be saved is left behind. */
#pragma once

#include "file-dialog.h"
#include "keeper.h"

/* Saves, and returns TRUE if nothing would be lost. Otherwise it asks, and calls
 * go_on(window, path) once the user has saved the work elsewhere or given it up. */
gboolean dp_departure_may_go(GtkWindow *window, DpKeeper *keeper, DpFileChosen *go_on,
                             const char *path);
