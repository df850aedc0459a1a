/* Start, reset and the speed buttons. */
#pragma once

#include "session.h"

#include <gtk/gtk.h>

GtkWidget *dp_transport_new(DpSession *session);
