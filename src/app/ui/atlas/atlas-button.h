/* The atlas's name and menu, with the actions, banner and drop target that it adds to the window.
 */
#pragma once

#include "app/state/session/session.h"

#include <adwaita.h>

/* NULL for a session that has no autosave. */
GtkWidget *dp_atlas_button_new(GtkApplicationWindow *window, DpSession *session);
