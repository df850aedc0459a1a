/* The window's actions that take results away. */
#pragma once

#include "session.h"

#include <adwaita.h>

void dp_export_actions_add(GtkApplicationWindow *window, DpSession *session);
