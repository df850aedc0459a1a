/* The butterfly effect: pendulums released together, and how they drift apart. */
#pragma once

#include "app/state/session/session.h"

#include <gtk/gtk.h>

GtkWidget *dp_butterfly_view_new(DpSession *session);
