/* The views that take the explorer's largest pane in turn. */
#pragma once

#include "app/state/workspace/workspace.h"

#include <adwaita.h>

/* Adds the pages, their keys, and the memory of which is on show. Each is built when first shown.
 */
void dp_pages_fill(AdwViewStack *stack, DpWorkspace *workspace);
/* Gives the window the action "view", and tooltips to its switcher for the stack. */
void dp_pages_join_window(AdwViewStack *stack, GtkWidget *window);
