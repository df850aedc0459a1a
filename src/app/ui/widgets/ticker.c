#include "app/ui/widgets/ticker.h"

static const gint64 LONGEST_BUSY = 50 * G_TIME_SPAN_MILLISECOND;

typedef struct {
    GtkWidget *widget;
    GObject *source;
    const DpTicked *kind;
    gpointer data;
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
    self->ticking = self->kind->is_playing(self->data);
    if (!self->ticking)
        return G_SOURCE_REMOVE;

    gint64 now = gdk_frame_clock_get_frame_time(clock);
    if (!self->idle) {
        self->busy_since = now;
        self->idle = g_idle_add(on_idle, self);
    }
    if (now - self->busy_since < LONGEST_BUSY)
        self->kind->tick(self->data, now);
    return G_SOURCE_CONTINUE;
}

static void follow_playing(Ticker *self)
{
    if (self->ticking || !self->kind->is_playing(self->data))
        return;
    self->ticking = TRUE;
    gtk_widget_add_tick_callback(self->widget, on_tick, self, NULL);
}

static void ticker_free(gpointer data, GObject *widget)
{
    Ticker *self = data;
    g_clear_handle_id(&self->idle, g_source_remove);
    g_signal_handlers_disconnect_by_data(self->source, self);
    g_object_unref(self->source);
    g_free(self);
}

void dp_ticker_attach_to(GtkWidget *widget, gpointer source, const DpTicked *kind, gpointer data)
{
    Ticker *self = g_new(Ticker, 1);
    *self = (Ticker){widget, g_object_ref(source), kind, data};
    g_object_weak_ref(G_OBJECT(widget), ticker_free, self);
    g_signal_connect_swapped(source, kind->signal, G_CALLBACK(follow_playing), self);
    follow_playing(self);
}

static gboolean player_is_playing(gpointer player)
{
    return dp_player_get_playing(player);
}

static void tick_player(gpointer player, gint64 frame_time)
{
    dp_player_tick(player, frame_time);
}

void dp_ticker_attach(GtkWidget *widget, DpPlayer *player)
{
    static const DpTicked kind = {"notify::playing", player_is_playing, tick_player};
    dp_ticker_attach_to(widget, player, &kind, player);
}
