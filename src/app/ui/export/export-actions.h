/* The window's actions that take results away. */
#pragma once

#include "app/state/session/session.h"

#include <adwaita.h>

void dp_export_actions_add(GtkApplicationWindow *window, DpSession *session);
