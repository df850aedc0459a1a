#include "app/state/actions.h"

GActionMap *dp_actions_new(GActionMap *window, const GActionEntry *entries, int count,
                           gpointer owner)
{
    GActionMap *group = G_ACTION_MAP(g_simple_action_group_new());
    g_action_map_add_action_entries(group, entries, count, owner);
    for (int i = 0; i < count; i++) {
        g_assert(!g_action_map_lookup_action(window, entries[i].name));
        g_action_map_add_action(window, g_action_map_lookup_action(group, entries[i].name));
    }
    return group;
}

void dp_action_enable(GActionMap *group, const char *name, gboolean enabled)
{
    g_simple_action_set_enabled(G_SIMPLE_ACTION(g_action_map_lookup_action(group, name)), enabled);
}

void dp_action_set_state(GActionMap *group, const char *name, GVariant *state)
{
    g_simple_action_set_state(G_SIMPLE_ACTION(g_action_map_lookup_action(group, name)), state);
}

void dp_action_set_checked(GActionMap *group, const char *name, gboolean checked)
{
    dp_action_set_state(group, name, g_variant_new_boolean(checked));
}
