/* Reset, Start and the speed, for the pendulum that is current. */
#pragma once

#include "app/state/playback/player.h"

#include <gtk/gtk.h>

GtkWidget *dp_transport_new(DpPlayer *player);
/* The Start button of the first visible transport inside `ancestor`, or NULL. */
GtkWidget *dp_transport_find_start(GtkWidget *ancestor);
