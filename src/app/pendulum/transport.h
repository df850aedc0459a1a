/* Start, reset and the speed buttons. */
#pragma once

#include "systems.h"

#include <gtk/gtk.h>

GtkWidget *dp_transport_new(DpSystems *systems);
