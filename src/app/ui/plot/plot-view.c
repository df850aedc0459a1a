#include "app/state/signals.h"
#include "app/ui/plot/plot-view-private.h"
#include "plot/pick.h"
#include "plot/text.h"

#include <glib/gi18n.h>
#include <math.h>

static const double PICK_REACH = 24; /* logical pixels */
/* Numbers resolve this many steps across the view. */
static const double READOUT_STEPS = 500, DESCRIPTION_STEPS = 2000;

G_DEFINE_FINAL_TYPE(DpPlotView, dp_plot_view, GTK_TYPE_WIDGET)

static char *format_coordinate(double value, double resolution)
{
    int decimals = (int)fmax(ceil(-log10(resolution)), 0);
    gboolean rounds_to_zero = fabs(value) <= pow(10, -decimals) / 2;
    return g_strdup_printf("%.*f", decimals, rounds_to_zero ? 0 : value);
}

static void update_readout(DpPlotView *self)
{
    PlotArea area = dp_plot_canvas_get_area(self->canvas);
    if (self->cursor_kind == DP_CURSOR_NONE || !plot_area_contains(&area, self->cursor, 0)) {
        gtk_label_set_text(self->readout, "");
        return;
    }

    const Viewport *view = &area.viewport;
    PendulumPoint point = plot_area_unproject(&area, self->cursor);
    g_autofree char *x =
        format_coordinate(point.angle, (view->x_max - view->x_min) / READOUT_STEPS);
    g_autofree char *y =
        format_coordinate(point.momentum, (view->y_max - view->y_min) / READOUT_STEPS);
    g_autofree char *text =
        g_strdup_printf("%s = %s    %s = %s", self->x_label, x, self->y_label, y);
    g_autoptr(PangoAttrList) attributes = text_formula_attributes(text);
    gtk_label_set_text(self->readout, text);
    gtk_label_set_attributes(self->readout, attributes);
}

static char *describe_range(const char *quantity, double min, double max)
{
    g_autofree char *from = format_coordinate(min, (max - min) / DESCRIPTION_STEPS);
    g_autofree char *to = format_coordinate(max, (max - min) / DESCRIPTION_STEPS);
    /* Translators: the range of an axis, such as "L1 from -2 to 2". */
    return g_strdup_printf(_("%s from %s to %s"), quantity, from, to);
}

static void update_description(DpPlotView *self, const Viewport *view)
{
    g_autofree char *x = describe_range(self->x_label, view->x_min, view->x_max);
    g_autofree char *y = describe_range(self->y_label, view->y_min, view->y_max);
    g_autofree char *text =
        g_strdup_printf(_("%s, %s. The arrow keys move a crosshair, Enter starts a trajectory "
                          "there, and plus and minus zoom."),
                        x, y);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->canvas),
                                   GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, text, -1);
}

static void take_labels(DpPlotView *self)
{
    g_autoptr(Scene) scene = dp_plot_canvas_make_scene(self->canvas);
    g_free(self->x_label);
    g_free(self->y_label);
    self->x_label = g_steal_pointer(&scene->x_label);
    self->y_label = g_steal_pointer(&scene->y_label);
}

void dp_plot_view_set_viewport(DpPlotView *self, const Viewport *viewport, const Viewport *whole)
{
    if (!viewport_equal(whole, &self->whole))
        dp_plot_view_cancel_drag(self);
    self->whole = *whole;
    dp_plot_canvas_set_viewport(self->canvas, viewport);
    take_labels(self);
    update_description(self, viewport);
    update_readout(self);

    gboolean zoomed = !viewport_equal(viewport, whole);
    if (!zoomed && gtk_widget_is_focus(self->reset_button))
        gtk_widget_grab_focus(GTK_WIDGET(self->canvas));
    gtk_widget_set_visible(self->reset_button, zoomed);
}

DpPlotCanvas *dp_plot_view_get_canvas(DpPlotView *self)
{
    return self->canvas;
}

void dp_plot_view_set_placeholder(DpPlotView *self, const char *text)
{
    if (text)
        gtk_label_set_text(self->placeholder, text);
    gtk_widget_set_visible(GTK_WIDGET(self->placeholder), text != NULL);
}

void dp_plot_view_move_cursor(DpPlotView *self, DpCursorKind kind, PlotPosition position)
{
    if (kind == DP_CURSOR_CROSSHAIR || self->cursor_kind == DP_CURSOR_CROSSHAIR)
        gtk_widget_queue_draw(GTK_WIDGET(self->canvas));
    self->cursor_kind = kind;
    self->cursor = position;
    update_readout(self);
}

void dp_plot_view_emit_at(DpPlotView *self, const char *signal, PlotPosition position)
{
    PlotArea area = dp_plot_canvas_get_area(self->canvas);
    PendulumPoint point = plot_area_unproject(&area, position);
    g_signal_emit_by_name(self, signal, &point);
}

void dp_plot_view_zoom_to(DpPlotView *self, const Viewport *viewport)
{
    PlotArea area = dp_plot_canvas_get_area(self->canvas);
    Viewport confined = viewport_confine(viewport, &self->whole);
    if (viewport_equal(&confined, &area.viewport))
        return;
    gboolean new_step = self->step_begins;
    self->step_begins = FALSE;
    g_signal_emit_by_name(self, "zoom", &confined, new_step);
}

void dp_plot_view_zoom_at(DpPlotView *self, PlotPosition anchor, double factor)
{
    PlotArea area = dp_plot_canvas_get_area(self->canvas);
    PendulumPoint point = plot_area_unproject(&area, plot_area_clamp(&area, anchor, 0));
    factor = fmin(factor, viewport_zoom_left(&area.viewport, &self->whole));
    Viewport zoomed = viewport_zoom(&area.viewport, point, factor);
    dp_plot_view_zoom_to(self, &zoomed);
}

void dp_plot_view_pan(DpPlotView *self, PlotPosition from, PlotPosition to)
{
    PlotArea area = dp_plot_canvas_get_area(self->canvas);
    PendulumPoint a = plot_area_unproject(&area, from), b = plot_area_unproject(&area, to);
    Viewport shifted = viewport_shift(&area.viewport, a.angle - b.angle, a.momentum - b.momentum);
    dp_plot_view_zoom_to(self, &shifted);
}

typedef struct {
    Scene *scene;
    PlotArea area;
    PlotPosition position;
} Pick;

static void free_pick(gpointer data)
{
    Pick *pick = data;
    scene_free(pick->scene);
    g_free(pick);
}

static void pick_in_thread(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
    const Pick *pick = data;
    const SceneLayer *layer =
        pick_nearest_layer(pick->scene, &pick->area, pick->position, PICK_REACH);
    g_task_return_pointer(task, layer ? layer->series : NULL, NULL);
}

static void on_picked(GObject *source, GAsyncResult *result, gpointer self)
{
    if (!g_task_had_error(G_TASK(result)))
        g_signal_emit_by_name(self, "pick", g_task_propagate_pointer(G_TASK(result), NULL));
}

static void cancel_pick(DpPlotView *self)
{
    g_cancellable_cancel(self->picking);
    g_clear_object(&self->picking);
}

gboolean dp_plot_view_offer(DpPlotView *self, PlotPosition position)
{
    PlotArea area = dp_plot_canvas_get_area(self->canvas);
    PendulumPoint point = plot_area_unproject(&area, position);
    gboolean taken = FALSE;
    g_signal_emit_by_name(self, "pointed", &point, &taken);
    return taken;
}

void dp_plot_view_pick(DpPlotView *self, PlotPosition position)
{
    if (dp_plot_view_offer(self, position))
        return;
    cancel_pick(self);
    self->picking = g_cancellable_new();
    Pick *pick = g_new(Pick, 1);
    *pick = (Pick){dp_plot_canvas_make_scene(self->canvas), dp_plot_canvas_get_area(self->canvas),
                   position};
    g_autoptr(GTask) task = g_task_new(NULL, self->picking, on_picked, self);
    g_task_set_task_data(task, pick, free_pick);
    g_task_run_in_thread(task, pick_in_thread);
}

static void reset_zoom(GtkWidget *widget, const char *action, GVariant *parameter)
{
    g_signal_emit_by_name(widget, "zoom-reset");
}

static void dispose(GObject *object)
{
    DpPlotView *self = DP_PLOT_VIEW(object);
    cancel_pick(self);
    for (GtkWidget *child; (child = gtk_widget_get_first_child(GTK_WIDGET(self)));)
        gtk_widget_unparent(child);
    g_clear_pointer(&self->x_label, g_free);
    g_clear_pointer(&self->y_label, g_free);
    G_OBJECT_CLASS(dp_plot_view_parent_class)->dispose(object);
}

static void add_signals(DpPlotViewClass *klass)
{
    const char *const with_pointer[] = {"preview", "seed", "pick"};
    for (size_t i = 0; i < G_N_ELEMENTS(with_pointer); i++)
        g_signal_new(with_pointer[i], DP_TYPE_PLOT_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                     G_TYPE_NONE, 1, G_TYPE_POINTER);
    g_signal_new("zoom", DP_TYPE_PLOT_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 2,
                 G_TYPE_POINTER, G_TYPE_BOOLEAN);
    g_signal_new("pointed", DP_TYPE_PLOT_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_BOOLEAN, 1, G_TYPE_POINTER);
    dp_signal_new(klass, "zoom-back");
    dp_signal_new(klass, "zoom-reset");
    dp_signal_new(klass, "remove-latest");
}

static void dp_plot_view_class_init(DpPlotViewClass *klass)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = dispose;
    add_signals(klass);

    g_type_ensure(DP_TYPE_PLOT_CANVAS);
    gtk_widget_class_set_layout_manager_type(widget, GTK_TYPE_BIN_LAYOUT);
    gtk_widget_class_set_template_from_resource(widget, RESOURCE_PATH "/ui/plot-view.ui");
    gtk_widget_class_bind_template_child(widget, DpPlotView, canvas);
    gtk_widget_class_bind_template_child(widget, DpPlotView, readout);
    gtk_widget_class_bind_template_child(widget, DpPlotView, placeholder);
    gtk_widget_class_bind_template_child(widget, DpPlotView, hint);
    gtk_widget_class_bind_template_child(widget, DpPlotView, hint_box);
    gtk_widget_class_bind_template_child(widget, DpPlotView, reset_button);
    gtk_widget_class_install_action(widget, "plot.zoom-reset", NULL, reset_zoom);
}

static void dp_plot_view_init(DpPlotView *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    dp_observe(self->canvas, "overlay", dp_plot_view_snapshot_cues, self);
    dp_plot_view_add_gestures(self);
    dp_plot_view_add_keys(self);
}
