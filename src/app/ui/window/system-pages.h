/* What fills the window in place of the explorer. */
#pragma once

#include "app/state/systems/simple.h"
#include "app/state/systems/spherical.h"

#include <gtk/gtk.h>

GtkWidget *dp_simple_page_new(DpSimple *simple, GSettings *settings, DpNotifier *notifier);
GtkWidget *dp_spherical_page_new(DpSpherical *spherical, GSettings *settings, DpNotifier *notifier);
