/* A popover with a trajectory's colour, name and start. */
#pragma once

#include "app/state/session/session.h"

#include <gtk/gtk.h>

GtkWidget *dp_trajectory_editor_new(DpSession *session, DpTrajectory *trajectory);
