/* A replay's pendulums, and the controls that play it. */
#pragma once

#include "app/state/measurement/measurement.h"

#include <gtk/gtk.h>

GtkWidget *dp_replay_stage_new(DpMeasurement *measurement);
/* They drive the replay from their frame clock, and pause it when they go out of view. Play
 * is the action "view.play" of an ancestor. */
GtkWidget *dp_replay_controls_new(DpReplay *replay);
