/* Start, reset and the speed buttons. */
#pragma once

#include "app/state/systems/systems.h"

#include <gtk/gtk.h>

GtkWidget *dp_transport_new(DpSystems *systems);
