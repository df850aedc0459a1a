/* The numbers of the simple or the spherical pendulum, as a table of names and values. */
#pragma once

#include "app/state/systems/chain-player.h"

#include <gtk/gtk.h>

GtkWidget *dp_chain_readout_new(DpChainPlayer *player);
