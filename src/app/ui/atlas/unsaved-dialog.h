/* The question before work that cannot be saved is left behind. */
#pragma once

#include "app/state/atlas/autosave.h"
#include "app/ui/widgets/file-dialog.h"

/* Saves, and returns TRUE if nothing would be lost. Otherwise it asks, and calls
 * go_on(window, path) once the user has saved the work elsewhere or given it up. */
gboolean dp_unsaved_dialog_confirm(GtkWindow *window, DpAutosave *autosave, DpFileChosen *go_on,
                                   const char *path);
