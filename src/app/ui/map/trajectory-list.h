/* One row for each trajectory of the map on show. */
#pragma once

#include "app/state/session/session.h"

#include <gtk/gtk.h>

GtkWidget *dp_trajectory_list_new(DpSession *session);
