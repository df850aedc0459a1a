/* The double or the simple pendulum in its plane, to be watched and posed. */
#pragma once

#include "app/state/playback/player.h"

#include <gtk/gtk.h>

GtkWidget *dp_pendulum_view_new(DpPlayer *player, GSettings *settings);
