/* The simple pendulum's phase portrait, with the gestures of the Poincaré map. */
#pragma once

#include "app/state/systems/simple.h"

#include <gtk/gtk.h>

GtkWidget *dp_portrait_view_new(DpSimple *simple, GSettings *settings, DpNotifier *notifier);
