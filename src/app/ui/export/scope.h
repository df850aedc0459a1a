/* What a window shows, for those who export it. For the main thread alone. */
#pragma once

#include "app/state/systems/systems.h"
#include "app/state/workspace/workspace.h"

#include <gtk/gtk.h>

typedef struct {
    GtkWindow *window;
    DpWorkspace *workspace;
    DpSystems *systems;
} DpExportScope;

static inline DpMap *dp_scope_get_map(const DpExportScope *scope)
{
    return dp_selection_get_map(scope->workspace->selection);
}

/* The name of the double pendulum's current view. */
static inline char *dp_scope_get_view(const DpExportScope *scope)
{
    g_autoptr(GSettings) settings = g_settings_get_child(scope->workspace->settings, "views");
    return g_settings_get_string(settings, "view");
}
