/* The atlas's name and its menu of commands. It gives the window their actions, the banner, a drop
 * target, and the question before unsaved work is left behind. */
#pragma once

#include "app/state/atlas/autosave.h"

#include <adwaita.h>

GtkWidget *dp_atlas_button_new(GtkApplicationWindow *window, DpSelection *selection,
                               DpAutosave *autosave, DpNotifier *notifier);
