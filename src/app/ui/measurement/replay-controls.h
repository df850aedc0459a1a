/* The controls that play a replay. They drive it from their frame clock, and pause it when they go
 * out of view. Play is the action "view.play" of an ancestor. */
#pragma once

#include "app/state/measurement/replay.h"

#include <gtk/gtk.h>

GtkWidget *dp_replay_controls_new(DpReplay *replay);
