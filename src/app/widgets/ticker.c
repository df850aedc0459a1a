#include "ticker.h"
#include "signals.h"

static const char TICKING_KEY[] = "dp-ticking";

static gboolean on_tick(GtkWidget *widget, GdkFrameClock *clock, gpointer player)
{
    if (!dp_player_get_playing(player)) {
        g_object_set_data(G_OBJECT(widget), TICKING_KEY, NULL);
        return G_SOURCE_REMOVE;
    }
    dp_player_tick(player, gdk_frame_clock_get_frame_time(clock));
    return G_SOURCE_CONTINUE;
}

static void follow_playing(GtkWidget *widget, GParamSpec *property, DpPlayer *player)
{
    if (!dp_player_get_playing(player) || g_object_get_data(G_OBJECT(widget), TICKING_KEY))
        return;
    g_object_set_data(G_OBJECT(widget), TICKING_KEY, player);
    gtk_widget_add_tick_callback(widget, on_tick, player, NULL);
}

void dp_ticker_attach(GtkWidget *widget, DpPlayer *player)
{
    dp_observe(player, "notify::playing", follow_playing, widget);
    follow_playing(widget, NULL, player);
}
