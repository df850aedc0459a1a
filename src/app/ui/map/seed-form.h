/* Starts a trajectory at a typed point of the map. */
#pragma once

#include "app/state/selection/selection.h"

#include <gtk/gtk.h>

GtkWidget *dp_seed_form_new(DpSelection *selection, GSettings *settings, DpNotifier *notifier);
