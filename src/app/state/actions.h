/* Each feature keeps its actions in a group of its own, and enables them in one function. */
#pragma once

#include <gio/gio.h>

/* Returns a new group, whose callbacks get `owner`. Its actions are also added to `window`, since
 * menus, shortcuts and D-Bus know them as "win.NAME". */
GActionMap *dp_actions_new(GActionMap *window, const GActionEntry *entries, int count,
                           gpointer owner);

void dp_action_enable(GActionMap *group, const char *name, gboolean enabled);
void dp_action_set_state(GActionMap *group, const char *name, GVariant *state);
void dp_action_set_checked(GActionMap *group, const char *name, gboolean checked);
