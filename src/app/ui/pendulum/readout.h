/* A player's numbers: time, energy and its error, and what else its kind of pendulum has. */
#pragma once

#include "app/state/playback/player.h"

#include <gtk/gtk.h>

GtkWidget *dp_readout_new(DpPlayer *player, GSettings *settings);
