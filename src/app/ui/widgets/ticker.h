/* Drives a player from a widget's frame clock, which runs only while something moves. */
#pragma once

#include "app/state/playback/player.h"

#include <gtk/gtk.h>

/* One player to a widget, which it must outlive. */
void dp_ticker_attach(GtkWidget *widget, DpPlayer *player);
