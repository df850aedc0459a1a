/* The window's commands on atlases, its drop target, and its question before work is lost. */
#pragma once

#include "session.h"

#include <adwaita.h>

/* The session must have a keeper. */
void dp_atlas_actions_add(GtkApplicationWindow *window, DpSession *session);
