/* Exact values of the pose, the model and the method. */
#pragma once

#include "app/state/session/session.h"

#include <gtk/gtk.h>

GtkWidget *dp_setup_form_new(DpSession *session);
