/* The atlas's name and menu, with the actions, keys and drop target that it adds to the window. */
#pragma once

#include "session.h"

#include <adwaita.h>

GtkWidget *dp_atlas_button_new(GtkApplicationWindow *window, DpSession *session);
