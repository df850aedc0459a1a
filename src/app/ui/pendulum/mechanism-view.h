/* The pendulum in 3D, as a mechanism on a stand. */
#pragma once

#include "app/state/session/session.h"

#include <gtk/gtk.h>

GtkWidget *dp_mechanism_view_new(DpSession *session);
