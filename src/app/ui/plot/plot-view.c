#include "app/ui/plot/plot-view.h"
#include "app/state/signals.h"
#include "app/ui/plot/plot-gestures.h"
#include "app/ui/plot/plot-text.h"
#include "plot/text.h"

enum {
    READOUT_GAP = 12 /* pixels */
};

struct _DpPlotView {
    GtkWidget parent_instance;

    DpPlotCanvas *canvas;
    DpPlotGestures *gestures;
    GtkLabel *readout, *placeholder, *hint;
    GtkWidget *top_line, *hint_box, *reset_button;

    Viewport whole;
    char *x_label, *y_label;
};

G_DEFINE_FINAL_TYPE(DpPlotView, dp_plot_view, GTK_TYPE_WIDGET)

static int natural_width(GtkLabel *label)
{
    int width;
    gtk_widget_measure(GTK_WIDGET(label), GTK_ORIENTATION_HORIZONTAL, -1, NULL, &width, NULL, NULL);
    return width;
}

/* In a narrow view the placeholder gives way to the readout. */
static void share_top_line(DpPlotView *self)
{
    gtk_widget_set_child_visible(GTK_WIDGET(self->placeholder),
                                 !*gtk_label_get_text(self->readout) ||
                                     natural_width(self->placeholder) + READOUT_GAP +
                                             natural_width(self->readout) <=
                                         gtk_widget_get_width(self->top_line));
}

static void update_readout(DpPlotView *self)
{
    PlotArea area = dp_plot_canvas_get_area(self->canvas);
    PlotPosition cursor;
    if (!dp_plot_gestures_get_cursor(self->gestures, &cursor)) {
        gtk_label_set_text(self->readout, "");
        share_top_line(self);
        g_signal_emit_by_name(self, "hovered", NULL);
        return;
    }

    PendulumPoint point = plot_area_unproject(&area, cursor);
    g_signal_emit_by_name(self, "hovered", &point);
    g_autofree char *text =
        dp_plot_format_point(&area.viewport, self->x_label, self->y_label, point);
    g_autoptr(PangoAttrList) attributes = text_formula_attributes(text);
    gtk_label_set_text(self->readout, text);
    gtk_label_set_attributes(self->readout, attributes);
    share_top_line(self);
}

static void on_gesture_changed(gpointer owner)
{
    DpPlotView *self = owner;
    const char *hint = dp_plot_gestures_get_hint(self->gestures);
    if (hint)
        gtk_label_set_label(self->hint, hint);
    gtk_widget_set_visible(self->hint_box, hint != NULL);
    update_readout(self);
}

static PlotArea get_area(gpointer self)
{
    return dp_plot_canvas_get_area(DP_PLOT_VIEW(self)->canvas);
}

static Viewport get_whole(gpointer self)
{
    return DP_PLOT_VIEW(self)->whole;
}

static void zoom(gpointer self, const Viewport *viewport, gboolean new_step)
{
    g_signal_emit_by_name(self, "zoom", viewport, new_step);
}

static void zoom_back(gpointer self)
{
    g_signal_emit_by_name(self, "zoom-back");
}

static void zoom_reset(gpointer self)
{
    g_signal_emit_by_name(self, "zoom-reset");
}

static void preview(gpointer self, const PendulumPoint *point)
{
    g_signal_emit_by_name(self, "preview", point);
}

static void seed(gpointer self, const PendulumPoint *point)
{
    g_signal_emit_by_name(self, "seed", point);
}

static void remove_latest(gpointer self)
{
    g_signal_emit_by_name(self, "remove-latest");
}

static PendulumPoint unproject(DpPlotView *self, PlotPosition position)
{
    PlotArea area = get_area(self);
    return plot_area_unproject(&area, position);
}

static gboolean emit_pointed(DpPlotView *self, PendulumPoint point)
{
    gboolean taken = FALSE;
    g_signal_emit_by_name(self, "pointed", &point, &taken);
    return taken;
}

static void click(gpointer self, PlotPosition position)
{
    if (!emit_pointed(self, unproject(self, position)))
        dp_plot_canvas_pick(DP_PLOT_VIEW(self)->canvas, position);
}

static void enter(gpointer self, PlotPosition position)
{
    PendulumPoint point = unproject(self, position);
    if (!emit_pointed(self, point))
        seed(self, &point);
}

static const DpPlotHandlers HANDLERS = {
    .get_area = get_area,
    .get_whole = get_whole,
    .zoom = zoom,
    .zoom_back = zoom_back,
    .zoom_reset = zoom_reset,
    .click = click,
    .enter = enter,
    .changed = on_gesture_changed,
    .preview = preview,
    .seed = seed,
    .remove_latest = remove_latest,
};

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
        dp_plot_gestures_cancel(self->gestures);
    self->whole = *whole;
    dp_plot_canvas_set_viewport(self->canvas, viewport);
    take_labels(self);
    g_autofree char *description = dp_plot_describe(viewport, self->x_label, self->y_label);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->canvas),
                                   GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, description, -1);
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
    share_top_line(self);
}

static void reset_zoom(GtkWidget *widget, const char *action, GVariant *parameter)
{
    zoom_reset(widget);
}

static void dispose(GObject *object)
{
    DpPlotView *self = DP_PLOT_VIEW(object);
    g_clear_object(&self->gestures);
    for (GtkWidget *child; (child = gtk_widget_get_first_child(GTK_WIDGET(self)));)
        gtk_widget_unparent(child);
    g_clear_pointer(&self->x_label, g_free);
    g_clear_pointer(&self->y_label, g_free);
    G_OBJECT_CLASS(dp_plot_view_parent_class)->dispose(object);
}

static void add_signals(DpPlotViewClass *klass)
{
    const char *const with_pointer[] = {"hovered", "preview", "seed"};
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
    gtk_widget_class_bind_template_child(widget, DpPlotView, top_line);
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
    self->gestures = dp_plot_gestures_new(GTK_WIDGET(self->canvas), &HANDLERS, self);
    g_signal_connect_object(self, "seed", G_CALLBACK(dp_plot_canvas_invalidate_now), self->canvas,
                            G_CONNECT_SWAPPED | G_CONNECT_AFTER);
    dp_observe(self->canvas, "overlay", dp_plot_gestures_snapshot, self->gestures);
}
