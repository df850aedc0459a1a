/* Export Film: the choice of a film, its preview, and its progress. */
#pragma once

#include "app/state/systems/systems.h"
#include "app/state/workspace/workspace.h"

#include <gtk/gtk.h>

/* Adds the action "export-film". The workspace and the systems must outlive the window's actions.
 */
void dp_film_dialog_add_action(GtkApplicationWindow *window, DpWorkspace *workspace,
                               DpSystems *systems);
