/* The session's commands as named actions, for buttons, keys and D-Bus. */
#pragma once

#include "app/state/systems/systems.h"

/* The session must outlive `map`'s use of them. */
void dp_actions_add(GActionMap *map, DpSystems *systems);
/* Puts what belongs to the double pendulum out of reach while another is on show. This happens by
 * itself at each switch; call it once all parts of the window have added their actions. */
void dp_actions_follow_system(GActionMap *map);

void dp_action_enable(GActionMap *map, const char *name, gboolean enabled);
