/* Drives a player from a widget's frame clock, which runs only while something moves. */
#pragma once

#include "app/state/playback/player.h"

#include <gtk/gtk.h>

/* For as long as the widget lasts. */
void dp_ticker_attach(GtkWidget *widget, DpPlayer *player);

/* The same for anything else that plays. `signal`, of `source`, tells when it may have begun to. */
typedef struct {
    const char *signal;
    gboolean (*is_playing)(gpointer data);
    void (*tick)(gpointer data, gint64 frame_time);
} DpTicked;

void dp_ticker_attach_to(GtkWidget *widget, gpointer source, const DpTicked *kind, gpointer data);
