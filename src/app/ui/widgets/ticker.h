/* Drives a player from a widget's frame clock, which runs only while something moves. */
#pragma once

#include "app/state/playback/player.h"

#include <gtk/gtk.h>

/* For as long as the widget lasts. */
void dp_ticker_attach(GtkWidget *widget, DpPlayer *player);
