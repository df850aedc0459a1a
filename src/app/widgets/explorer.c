#include "explorer.h"
#include "energy-bar.h"
#include "enlarge-button.h"
#include "mechanism-view.h"
#include "pages.h"
#include "pendulum-view.h"
#include "readout.h"
#include "signals.h"
#include "split.h"
#include "trajectory-list.h"

struct _DpExplorer {
    AdwBin parent_instance;
    DpSession *session;
    guint ticker;
    gboolean busy; /* the main loop has not been idle since `busy_since` */
    gint64 busy_since;

    AdwViewStack *views;
    DpSplit *side_split, *pendulum_split, *list_split;
    AdwBin *panel, *energy_bar, *pendulum, *readout, *mechanism, *trajectories;
};

G_DEFINE_FINAL_TYPE(DpExplorer, dp_explorer, ADW_TYPE_BIN)

static const gint64 LONGEST_BUSY = 50 * G_TIME_SPAN_MILLISECOND;

static gboolean on_idle(gpointer explorer)
{
    DP_EXPLORER(explorer)->busy = FALSE;
    return G_SOURCE_REMOVE;
}

/* Slow frames back to back would shut out idle callbacks, and screen readers with them. The motion
 * then waits until they have had a turn. */
static gboolean on_tick(GtkWidget *widget, GdkFrameClock *clock, gpointer playback)
{
    DpExplorer *self = DP_EXPLORER(widget);
    gint64 now = gdk_frame_clock_get_frame_time(clock);
    if (!self->busy) {
        self->busy_since = now;
        self->busy = TRUE;
        g_idle_add_full(G_PRIORITY_DEFAULT_IDLE, on_idle, g_object_ref(self), g_object_unref);
    }
    if (now - self->busy_since < LONGEST_BUSY)
        dp_playback_tick(playback, now);
    return G_SOURCE_CONTINUE;
}

/* The frame clock runs only while something moves. */
static void follow_playing(DpExplorer *self)
{
    DpPlayback *playback = dp_session_get_playback(self->session);
    if (self->ticker)
        gtk_widget_remove_tick_callback(GTK_WIDGET(self), self->ticker);
    self->ticker = dp_playback_get_playing(playback)
                       ? gtk_widget_add_tick_callback(GTK_WIDGET(self), on_tick, playback, NULL)
                       : 0;
}

static void realize(GtkWidget *widget)
{
    GTK_WIDGET_CLASS(dp_explorer_parent_class)->realize(widget);
    dp_pages_join_window(DP_EXPLORER(widget)->views, GTK_WIDGET(gtk_widget_get_root(widget)));
}

static void finalize(GObject *object)
{
    g_object_unref(DP_EXPLORER(object)->session);
    G_OBJECT_CLASS(dp_explorer_parent_class)->finalize(object);
}

static void dp_explorer_class_init(DpExplorerClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->finalize = finalize;
    widget_class->realize = realize;

    g_type_ensure(DP_TYPE_ENLARGE_BUTTON);
    g_type_ensure(DP_TYPE_SPLIT);
    gtk_widget_class_set_template_from_resource(widget_class, RESOURCE_PATH "/ui/explorer.ui");
    gtk_widget_class_bind_template_child(widget_class, DpExplorer, views);
    gtk_widget_class_bind_template_child(widget_class, DpExplorer, side_split);
    gtk_widget_class_bind_template_child(widget_class, DpExplorer, pendulum_split);
    gtk_widget_class_bind_template_child(widget_class, DpExplorer, list_split);
    gtk_widget_class_bind_template_child(widget_class, DpExplorer, panel);
    gtk_widget_class_bind_template_child(widget_class, DpExplorer, energy_bar);
    gtk_widget_class_bind_template_child(widget_class, DpExplorer, pendulum);
    gtk_widget_class_bind_template_child(widget_class, DpExplorer, readout);
    gtk_widget_class_bind_template_child(widget_class, DpExplorer, mechanism);
    gtk_widget_class_bind_template_child(widget_class, DpExplorer, trajectories);
}

static void dp_explorer_init(DpExplorer *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}

GtkWidget *dp_explorer_new(DpSession *session)
{
    DpExplorer *self = g_object_new(DP_TYPE_EXPLORER, NULL);
    self->session = g_object_ref(session);

    dp_pages_fill(self->views, session);
    adw_bin_set_child(self->energy_bar, dp_energy_bar_new(session));
    adw_bin_set_child(self->pendulum, dp_pendulum_view_new(session));
    adw_bin_set_child(self->readout, dp_readout_new(session));
    adw_bin_set_child(self->mechanism, dp_mechanism_view_new(session));
    adw_bin_set_child(self->trajectories, dp_trajectory_list_new(session));

    GSettings *settings = dp_session_get_settings(session);
    g_settings_bind(settings, "side-split", self->side_split, "share", G_SETTINGS_BIND_DEFAULT);
    g_settings_bind(settings, "pendulum-split", self->pendulum_split, "share",
                    G_SETTINGS_BIND_DEFAULT);
    g_settings_bind(settings, "list-split", self->list_split, "share", G_SETTINGS_BIND_DEFAULT);

    dp_observe(dp_session_get_playback(session), "notify::playing", follow_playing, self);
    follow_playing(self);
    return GTK_WIDGET(self);
}

AdwBin *dp_explorer_get_panel(DpExplorer *self)
{
    return self->panel;
}

AdwViewStack *dp_explorer_get_views(DpExplorer *self)
{
    return self->views;
}
