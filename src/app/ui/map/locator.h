/* A button in the map's corner. While the map is zoomed, it shows where the view lies in the whole
 * and how far it is magnified. Its popover takes a typed view, and lists the named ones. */
#pragma once

#include "app/state/live/backdrop.h"
#include "app/state/live/named-views.h"

#include <gtk/gtk.h>

GtkWidget *dp_locator_new(DpSelection *selection, DpNamedViews *views, DpBackdrop *backdrop);
