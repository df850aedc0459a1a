/* The watched trajectory as a curve in phase space, above its angles and energies over time. */
#pragma once

#include "app/state/session/session.h"

#include <gtk/gtk.h>

GtkWidget *dp_phase_view_new(DpSession *session);
