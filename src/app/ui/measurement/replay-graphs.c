#include "app/ui/measurement/replay-graphs.h"
#include "app/state/signals.h"
#include "app/ui/plot/graph-view.h"
#include "app/ui/widgets/choice.h"
#include "app/ui/widgets/label.h"
#include "app/ui/widgets/throttle.h"

#include <glib/gi18n.h>

enum {
    ANGLES,
    RESIDUALS,
    ENERGY,
    GRAPH_COUNT,
};

enum {
    LOWEST_GRAPH = 130,
    ROOMY_WIDTH = 560, /* of the view, and the height of the window, that hold all three */
    ROOMY_HEIGHT = 760,
};

/* Many swings would blur together, so the angles are shown a page at a time. */
static const double PAGE_SCALES = 70;
static const double PAGE_LEAD = 0.1, PAGE_EDGE = 0.01; /* of a page */

G_DECLARE_FINAL_TYPE(DpReplayGraphs, dp_replay_graphs, DP, REPLAY_GRAPHS, GtkBox)

struct _DpReplayGraphs {
    GtkBox parent_instance;
    DpMeasurement *measurement;
    DpReplay *replay;
    GSettings *settings;
    DpThrottle arrangement;

    Measurement *shown;
    double from, to; /* the page */
    GtkLabel *verdict;
    DpChoice *choice;
    GtkWidget *pair;
    DpGraphView *views[GRAPH_COUNT];
};

G_DEFINE_FINAL_TYPE(DpReplayGraphs, dp_replay_graphs, GTK_TYPE_BOX)

static DpFitResult *get_result(DpReplayGraphs *self)
{
    return dp_measurement_get_info(self->measurement)->result;
}

static void arrange(gpointer widget)
{
    DpReplayGraphs *self = widget;
    GtkRoot *root = gtk_widget_get_root(widget);
    gboolean fitted = get_result(self) != NULL;
    gboolean roomy = root && gtk_widget_get_height(GTK_WIDGET(root)) >= ROOMY_HEIGHT &&
                     gtk_widget_get_width(widget) >= ROOMY_WIDTH;
    guint chosen = fitted && !roomy ? dp_choice_get_selected(self->choice) : ANGLES;
    gtk_widget_set_visible(GTK_WIDGET(self->choice), fitted && !roomy);
    gtk_widget_set_visible(self->pair, fitted && (roomy || chosen != ANGLES));
    for (guint i = 0; i < GRAPH_COUNT; i++)
        gtk_widget_set_visible(GTK_WIDGET(self->views[i]), roomy || i == chosen);
}

static void on_resized(DpReplayGraphs *self)
{
    dp_throttle_postpone(&self->arrangement);
}

/* Returns whether the page had to be turned for that time. */
static gboolean turn_page(DpReplayGraphs *self, double time)
{
    const Measurement *samples = self->shown;
    double first = samples->samples[0].time, last = samples->samples[samples->count - 1].time;
    double length = fmin(PAGE_SCALES * samples->time_scale, last - first);
    if (time > self->from + PAGE_EDGE * length && time < self->to - PAGE_EDGE * length)
        return FALSE;
    double from = fmax(fmin(time - PAGE_LEAD * length, last - length), first);
    if (from == self->from)
        return FALSE;
    self->from = from;
    self->to = from + length;
    return TRUE;
}

static void show_graph(DpReplayGraphs *self, int index, Graph *graph)
{
    if (graph)
        graph->cursor = dp_replay_get_chosen(self->replay);
    dp_graph_view_set_graph(self->views[index], graph);
}

static void show_angles(DpReplayGraphs *self)
{
    show_graph(self, ANGLES,
               comparison_graph_angles_between(self->shown, dp_replay_get_prediction(self->replay),
                                               self->from, self->to,
                                               g_settings_get_boolean(self->settings, "degrees")));
}

static void show_verdict(DpReplayGraphs *self)
{
    const Prediction *prediction = dp_replay_get_prediction(self->replay);
    if (!get_result(self)) {
        gtk_label_set_text(self->verdict, _("Fit finds the model that moves like this"));
        return;
    }
    if (!prediction)
        return;
    double start = self->shown->samples[prediction->first].time;
    double degrees = prediction_tolerance(self->shown) * 180 / G_PI;
    dp_label_printf(self->verdict,
                    prediction->parts
                        ? _("From %.2f s, the model stays within %.2g° for %.2f s")
                        : _("From %.2f s, the model stays within %.2g° to the end, %.2f s later"),
                    start, degrees, prediction->keeps_up);
}

static void on_moved(DpReplayGraphs *self)
{
    if (self->shown != dp_replay_get_measurement(self->replay))
        return; /* "changed" follows */
    double time = dp_replay_get_time(self->replay);
    if (turn_page(self, time))
        show_angles(self);
    for (int i = 0; i < GRAPH_COUNT; i++)
        dp_graph_view_set_marker(self->views[i], time);
}

static void refresh(DpReplayGraphs *self)
{
    Measurement *samples = dp_replay_get_measurement(self->replay);
    if (samples != self->shown) {
        g_clear_pointer(&self->shown, measurement_unref);
        self->shown = samples ? measurement_ref(samples) : NULL;
        self->from = self->to = NAN;
        for (int i = 0; i < GRAPH_COUNT; i++)
            dp_graph_view_reset_zoom(self->views[i]);
    }
    DpFitResult *result = get_result(self);
    if (result && samples && !dp_replay_get_prediction(self->replay))
        return; /* it is a moment away */
    show_graph(self, RESIDUALS, result ? graph_ref(result->residuals) : NULL);
    show_graph(self, ENERGY, result ? graph_ref(result->energy) : NULL);
    arrange(self);
    if (!samples) {
        show_graph(self, ANGLES, NULL);
        return;
    }
    turn_page(self, dp_replay_get_time(self->replay));
    show_angles(self);
    show_verdict(self);
    on_moved(self);
}

static void choose(DpReplayGraphs *self, double time)
{
    dp_replay_choose(self->replay, time);
}

static void realize(GtkWidget *widget)
{
    GTK_WIDGET_CLASS(dp_replay_graphs_parent_class)->realize(widget);
    on_resized(DP_REPLAY_GRAPHS(widget));
}

static void dispose(GObject *object)
{
    DpReplayGraphs *self = DP_REPLAY_GRAPHS(object);
    dp_throttle_stop(&self->arrangement);
    g_clear_pointer(&self->shown, measurement_unref);
    G_OBJECT_CLASS(dp_replay_graphs_parent_class)->dispose(object);
}

static void dp_replay_graphs_class_init(DpReplayGraphsClass *klass)
{
    G_OBJECT_CLASS(klass)->dispose = dispose;
    GTK_WIDGET_CLASS(klass)->realize = realize;
}

/* A box does not tell of its size, but an empty canvas beneath it does. */
static GtkWidget *watch_size(DpReplayGraphs *self, GtkWidget *child)
{
    GtkWidget *canvas = g_object_new(GTK_TYPE_DRAWING_AREA, "accessible-role",
                                     GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);
    GtkOverlay *overlay = g_object_new(GTK_TYPE_OVERLAY, "child", canvas, "vexpand", TRUE, NULL);
    gtk_overlay_add_overlay(overlay, child);
    gtk_overlay_set_measure_overlay(overlay, child, TRUE);
    dp_observe(canvas, "resize", on_resized, self);
    return GTK_WIDGET(overlay);
}

static void dp_replay_graphs_init(DpReplayGraphs *self)
{
    const char *const titles[] = {_("Measured angles"), _("Residuals of the fit"),
                                  _("Measured energy")};
    static const char *const subjects[] = {"fit-angles", "fit-residuals", "fit-energy"};
    self->arrangement = (DpThrottle){GTK_WIDGET(self), arrange};
    self->verdict = g_object_new(GTK_TYPE_LABEL, "wrap", TRUE, "justify", GTK_JUSTIFY_CENTER,
                                 "margin-start", 8, "margin-end", 8, "tooltip-text",
                                 _("Click a graph to start the model from another moment"), NULL);
    self->choice = g_object_new(DP_TYPE_CHOICE, "labels",
                                (const char *[]){_("Angles"), _("Residuals"), _("Energy"), NULL},
                                "halign", GTK_ALIGN_CENTER, "margin-bottom", 4, NULL);
    self->pair = g_object_new(GTK_TYPE_BOX, "homogeneous", TRUE, NULL);
    GtkWidget *column = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL,
                                     "homogeneous", TRUE, NULL);
    for (int i = 0; i < GRAPH_COUNT; i++) {
        self->views[i] = g_object_new(DP_TYPE_GRAPH_VIEW, "title", titles[i], "subject",
                                      subjects[i], "height-request", LOWEST_GRAPH, NULL);
        gtk_box_append(GTK_BOX(i == ANGLES ? column : self->pair), GTK_WIDGET(self->views[i]));
        dp_observe(self->views[i], "chosen", choose, self);
    }
    gtk_box_append(GTK_BOX(column), self->pair);
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->verdict));
    gtk_box_append(GTK_BOX(self), watch_size(self, column));
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->choice));
    dp_observe(self->choice, "notify::selected", arrange, self);
}

GtkWidget *dp_replay_graphs_new(DpMeasurement *measurement, GSettings *settings)
{
    DpReplayGraphs *self =
        g_object_new(dp_replay_graphs_get_type(), "orientation", GTK_ORIENTATION_VERTICAL, NULL);
    self->measurement = measurement;
    self->replay = dp_measurement_get_replay(measurement);
    self->settings = settings;
    dp_observe(self->replay, "moved", on_moved, self);
    dp_observe(self->replay, "changed", refresh, self);
    dp_observe(settings, "changed::degrees", refresh, self);
    refresh(self);
    return GTK_WIDGET(self);
}
