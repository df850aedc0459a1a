/* Exact values of the pose, the model and the method. */
#pragma once

#include "app/state/selection/selection.h"

#include <gtk/gtk.h>

GtkWidget *dp_setup_form_new(DpSelection *selection, GSettings *settings, DpNotifier *notifier);
