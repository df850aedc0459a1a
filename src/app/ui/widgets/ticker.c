#include "app/ui/widgets/ticker.h"
#include "app/state/signals.h"

static const char TICKER_KEY[] = "dp-ticker";
static const gint64 LONGEST_BUSY = 50 * G_TIME_SPAN_MILLISECOND;

typedef struct {
    DpPlayer *player;
    gboolean ticking;
    guint idle; /* pending while the main loop has not been idle since `busy_since` */
    gint64 busy_since;
} Ticker;

static gboolean on_idle(gpointer data)
{
    Ticker *self = data;
    self->idle = 0;
    return G_SOURCE_REMOVE;
}

/* Slow frames back to back would shut out idle callbacks, and screen readers with them. The motion
 * then waits until they have had a turn. */
static gboolean on_tick(GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
    Ticker *self = data;
    self->ticking = dp_player_get_playing(self->player);
    if (!self->ticking)
        return G_SOURCE_REMOVE;

    gint64 now = gdk_frame_clock_get_frame_time(clock);
    if (!self->idle) {
        self->busy_since = now;
        self->idle = g_idle_add(on_idle, self);
    }
    if (now - self->busy_since < LONGEST_BUSY)
        dp_player_tick(self->player, now);
    return G_SOURCE_CONTINUE;
}

static void follow_playing(GtkWidget *widget)
{
    Ticker *self = g_object_get_data(G_OBJECT(widget), TICKER_KEY);
    if (self->ticking || !dp_player_get_playing(self->player))
        return;
    self->ticking = TRUE;
    gtk_widget_add_tick_callback(widget, on_tick, self, NULL);
}

static void ticker_free(gpointer data)
{
    Ticker *self = data;
    g_clear_handle_id(&self->idle, g_source_remove);
    g_free(self);
}

void dp_ticker_attach(GtkWidget *widget, DpPlayer *player)
{
    Ticker *self = g_new0(Ticker, 1);
    self->player = player;
    g_object_set_data_full(G_OBJECT(widget), TICKER_KEY, self, ticker_free);
    dp_observe(player, "notify::playing", follow_playing, widget);
    follow_playing(widget);
}
