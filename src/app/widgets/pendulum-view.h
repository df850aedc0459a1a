/* The pendulum in 2D, whose bobs can be dragged. */
#pragma once

#include "session.h"

#include <gtk/gtk.h>

GtkWidget *dp_pendulum_view_new(DpSession *session);
