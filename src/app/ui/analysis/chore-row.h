/* A chore's title, progress and Cancel button, on show while it takes a noticeable time. */
#pragma once

#include "app/state/analysis/chore.h"

#include <gtk/gtk.h>

GtkWidget *dp_chore_row_new(DpChore *chore);
