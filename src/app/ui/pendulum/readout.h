/* The playback's numbers: energy, time, dT, dE, crossings and speed. */
#pragma once

#include "app/state/playback/playback.h"

#include <gtk/gtk.h>

GtkWidget *dp_readout_new(DpPlayback *playback);
