/* The measured pendulum and its model, at the time of their replay. */
#pragma once

#include "app/state/measurement/measurement.h"

#include <gtk/gtk.h>

GtkWidget *dp_replay_stage_new(DpMeasurement *measurement);
