/* The pendulum in 3D, as a mechanism on a stand. */
#pragma once

#include "app/state/playback/player.h"

#include <gtk/gtk.h>

GtkWidget *dp_mechanism_view_new(DpPlayer *player, GSettings *settings);
