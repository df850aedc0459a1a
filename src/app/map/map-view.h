/* The Poincaré map of a session, with its gestures. */
#pragma once

#include "session.h"

#include <gtk/gtk.h>

GtkWidget *dp_map_view_new(DpSession *session);
