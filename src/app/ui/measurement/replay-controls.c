#include "app/ui/measurement/replay-controls.h"
#include "app/state/signals.h"
#include "app/ui/widgets/label.h"
#include "app/ui/widgets/ticker.h"

#include <glib/gi18n.h>

static const double SLOW = 0.25, LONGEST_FRAME = 0.25; /* of real time; s */

G_DECLARE_FINAL_TYPE(DpReplayControls, dp_replay_controls, DP, REPLAY_CONTROLS, GtkBox)

struct _DpReplayControls {
    GtkBox parent_instance;
    DpReplay *replay;
    gint64 last_frame; /* 0 before the first one */
    GtkButton *play;
    GtkToggleButton *slow;
    GtkRange *slider;
    GtkInscription *clock;
};

G_DEFINE_FINAL_TYPE(DpReplayControls, dp_replay_controls, GTK_TYPE_BOX)

static gboolean is_playing(gpointer controls)
{
    return dp_replay_get_playing(DP_REPLAY_CONTROLS(controls)->replay);
}

static void tick(gpointer controls, gint64 now)
{
    DpReplayControls *self = controls;
    double seconds = self->last_frame ? (double)(now - self->last_frame) / G_USEC_PER_SEC : 0;
    self->last_frame = now;
    dp_replay_advance(self->replay, fmin(seconds, LONGEST_FRAME) *
                                        (gtk_toggle_button_get_active(self->slow) ? SLOW : 1));
}

static void on_moved(DpReplayControls *self)
{
    gtk_range_set_value(self->slider, dp_replay_get_time(self->replay));
    dp_label_printf(self->clock, "%.2f s", dp_replay_get_time(self->replay));
}

static void on_changed(DpReplayControls *self)
{
    const Measurement *samples = dp_replay_get_measurement(self->replay);
    if (!samples)
        return;
    gboolean playing = is_playing(self);
    if (!playing)
        self->last_frame = 0;
    dp_button_show(self->play,
                   playing ? "media-playback-pause-symbolic" : "media-playback-start-symbolic",
                   playing ? _("Pause the Measurement") : _("Play the Measurement"));
    double first = samples->samples[0].time, last = samples->samples[samples->count - 1].time;
    gtk_range_set_range(self->slider, first, last);
    gtk_range_set_increments(self->slider, fmax(2 * samples->time_step, samples->time_scale),
                             (last - first) / 10);
    on_moved(self);
}

/* A step by key must get past a gap. */
static gboolean on_slid(DpReplayControls *self, GtkScrollType kind, double time)
{
    const Measurement *samples = dp_replay_get_measurement(self->replay);
    guint index = measurement_find(samples, time);
    if (kind != GTK_SCROLL_JUMP && time > dp_replay_get_time(self->replay) &&
        samples->samples[index].time <= dp_replay_get_time(self->replay))
        time = samples->samples[MIN(index + 1, samples->count - 1)].time;
    dp_replay_choose(self->replay, time);
    return GDK_EVENT_STOP;
}

static void go_back(DpReplayControls *self)
{
    dp_replay_rewind(self->replay);
}

static void on_unmap(DpReplayControls *self)
{
    dp_replay_set_playing(self->replay, FALSE);
}

static void dp_replay_controls_class_init(DpReplayControlsClass *klass)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(klass);
    gtk_widget_class_set_template_from_resource(widget, RESOURCE_PATH "/ui/replay-controls.ui");
    gtk_widget_class_bind_template_child(widget, DpReplayControls, play);
    gtk_widget_class_bind_template_child(widget, DpReplayControls, slow);
    gtk_widget_class_bind_template_child(widget, DpReplayControls, slider);
    gtk_widget_class_bind_template_child(widget, DpReplayControls, clock);
    gtk_widget_class_bind_template_callback(widget, on_slid);
    gtk_widget_class_bind_template_callback(widget, go_back);
}

static void dp_replay_controls_init(DpReplayControls *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    g_signal_connect(self, "unmap", G_CALLBACK(on_unmap), NULL);
}

GtkWidget *dp_replay_controls_new(DpReplay *replay)
{
    static const DpTicked TICKED = {"changed", is_playing, tick};
    DpReplayControls *self = g_object_new(dp_replay_controls_get_type(), NULL);
    self->replay = replay;
    dp_observe(replay, "moved", on_moved, self);
    dp_observe(replay, "changed", on_changed, self);
    dp_ticker_attach_to(GTK_WIDGET(self), replay, &TICKED, self);
    on_changed(self);
    return GTK_WIDGET(self);
}
