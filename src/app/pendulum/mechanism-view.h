/* The pendulum in 3D, as a mechanism on a stand. */
#pragma once

#include "session.h"

#include <gtk/gtk.h>

GtkWidget *dp_mechanism_view_new(DpSession *session);
