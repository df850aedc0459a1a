/* Starts a trajectory at a typed point of the map. */
#pragma once

#include "app/state/session/session.h"

#include <gtk/gtk.h>

GtkWidget *dp_seed_form_new(DpSession *session);
