#include "app/ui/measurement/replay-view.h"
#include "app/state/signals.h"
#include "app/ui/pendulum/pendulum-view.h"
#include "app/ui/widgets/label.h"
#include "app/ui/widgets/ticker.h"

#include <glib/gi18n.h>

enum {
    CAPTION_HEIGHT = 22,
    NARROWEST_STAGE = 160, /* with less for each, the two pendulums share one */
};

static const double SLOW = 0.25, LONGEST_FRAME = 0.25; /* of real time; s */

/* The pendulums */

static void paint_pendulum(const StagePainter *painter, const Model *model,
                           const PendulumState *state, gboolean is_model)
{
    static const Color MEASURED[] = {COLOR_UPPER_BOB, COLOR_LOWER_BOB};
    static const Color MODELLED[] = {COLOR_MODEL, COLOR_MODEL};
    Linkage linkage = linkage_place(&painter->stage, model, state);
    stage_paint_linkage(painter, &linkage, is_model ? MODELLED : MEASURED);
}

static void paint_caption(const StagePainter *painter, const char *text)
{
    const Stage *stage = &painter->stage;
    stage_paint_hint(painter, stage->width / 2 + (stage->height - CAPTION_HEIGHT / 2.0) * I, text);
}

/* Angles do not tell how the arms look, so both pendulums are drawn as bobs on rods. */
static void draw(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer measurement)
{
    DpReplay *replay = dp_measurement_get_replay(measurement);
    const Measurement *samples = dp_replay_get_measurement(replay);
    if (!samples)
        return;
    Model model = {1, 1, 1, samples->length_ratio > 0 ? samples->length_ratio : 1, 1};
    gboolean fitted = dp_measurement_get_info(measurement)->result != NULL;
    gboolean apart = fitted && width >= 2 * NARROWEST_STAGE;
    double own_width = apart ? fmin(width / 2.0, height) : width;
    double own_height = fmin(height, own_width + CAPTION_HEIGHT);
    Stage stage = stage_fit(own_width, own_height - CAPTION_HEIGHT, linkage_reach(&model));
    stage.height = own_height;
    stage.bob_radius = fmin(stage.bob_radius, stage.reach / 8);
    StagePainter painter = dp_painter_for(GTK_WIDGET(area), cr, stage);
    PendulumState measured = dp_replay_get_measured(replay), modelled;
    gboolean has_model = dp_replay_get_modelled(replay, &modelled);

    cairo_translate(cr, apart ? width / 2.0 - own_width : 0, (height - own_height) / 2);
    stage_paint_dial(&painter);
    if (has_model && !apart)
        paint_pendulum(&painter, &model, &modelled, TRUE);
    paint_pendulum(&painter, &model, &measured, FALSE);
    paint_caption(&painter, fitted && !apart ? _("Model in grey") : _("Measured"));
    if (!apart)
        return;
    cairo_translate(cr, own_width, 0);
    stage_paint_dial(&painter);
    if (has_model)
        paint_pendulum(&painter, &model, &modelled, TRUE);
    paint_caption(&painter, _("Model"));
}

GtkWidget *dp_replay_stage_new(DpMeasurement *measurement)
{
    GtkDrawingArea *area =
        g_object_new(GTK_TYPE_DRAWING_AREA, "accessible-role", GTK_ACCESSIBLE_ROLE_IMG, "hexpand",
                     TRUE, "content-width", NARROWEST_STAGE, NULL);
    gtk_accessible_update_property(GTK_ACCESSIBLE(area), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   _("Measured pendulum and model"), -1);
    gtk_drawing_area_set_draw_func(area, draw, measurement, NULL);
    dp_observe(dp_measurement_get_replay(measurement), "moved", gtk_widget_queue_draw, area);
    return GTK_WIDGET(area);
}

/* The controls */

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
    dp_button_show(self->play, playing ? "media-playback-pause-symbolic" : "media-playback-start-symbolic", playing ? _("Pause the Measurement") : _("Play the Measurement"));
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
