/* The session's commands as named actions, for buttons, keys and D-Bus. */
#pragma once

#include "session.h"

/* The session must outlive `map`'s use of them. */
void dp_actions_add(GActionMap *map, DpSession *session);

void dp_action_enable(GActionMap *map, const char *name, gboolean enabled);
