/* The maps that hold something; activating one shows it. */
#pragma once

#include "session.h"

#include <gtk/gtk.h>

GtkWidget *dp_map_list_new(DpSession *session);
