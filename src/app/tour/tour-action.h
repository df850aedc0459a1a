/* The window's action that opens the guided tour. */
#pragma once

#include "session.h"

#include <adwaita.h>

void dp_tour_action_add(GtkApplicationWindow *window, DpSession *session);
