/* The window's commands on atlases, its drop target, and its question before work is lost. */
#pragma once

#include "app/state/session/session.h"

#include <adwaita.h>

/* The session must have a autosave. */
void dp_atlas_actions_add(GtkApplicationWindow *window, DpSession *session);
