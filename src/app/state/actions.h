/* The session's commands as named actions, for buttons, keys and D-Bus. */
#pragma once

#include "systems.h"

/* The session must outlive `map`'s use of them. */
void dp_actions_add(GActionMap *map, DpSystems *systems);

void dp_action_enable(GActionMap *map, const char *name, gboolean enabled);
