/* The atlas's name and menu, with the actions, banner and drop target that it adds to the window.
 */
#pragma once

#include "session.h"

#include <adwaita.h>

/* NULL for a session that has no keeper. */
GtkWidget *dp_atlas_button_new(GtkApplicationWindow *window, DpSession *session);
