/* The maps that hold something, as thumbnails by energy. For a popover. */
#pragma once

#include "app/state/session/session.h"

#include <gtk/gtk.h>

GtkWidget *dp_map_list_new(DpSession *session);
