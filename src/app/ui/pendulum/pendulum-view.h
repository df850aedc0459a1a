/* The double or the simple pendulum in its plane, to be watched and posed. */
#pragma once

#include "app/state/playback/player.h"
#include "plot/pendulum-paint.h"

#include <gtk/gtk.h>

GtkWidget *dp_pendulum_view_new(DpPlayer *player, GSettings *settings);

/* Paints in the font and colours of a widget's style. */
StagePainter dp_stage_painter_for(GtkWidget *widget, cairo_t *cr, Stage stage);
