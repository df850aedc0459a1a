/* The Poincaré map of a session, with its gestures. */
#pragma once

#include "app/state/session/session.h"

#include <gtk/gtk.h>

GtkWidget *dp_map_view_new(DpSession *session);
