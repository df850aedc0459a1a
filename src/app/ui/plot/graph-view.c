#include "app/ui/plot/graph-view.h"
#include "app/state/signals.h"
#include "app/state/zoom-steps.h"
#include "app/ui/plot/graph-pane.h"
#include "app/ui/plot/plot-gestures.h"
#include "app/ui/plot/plot-marks.h"
#include "app/ui/plot/plot-text.h"
#include "app/ui/widgets/image-node.h"
#include "app/ui/widgets/label.h"

#include <adwaita.h>
#include <glib/gi18n.h>
#include <math.h>

static const double KEY_STEP = 0.025;  /* of the width */
static const double NARROWEST = 1e-13; /* of a coordinate's size: doubles resolve no less */

struct _DpGraphView {
    GtkWidget parent_instance;
    char *title;
    const char *subject; /* interned */
    Graph *graph;
    double marker;
    PlotStyle style;
    Viewport whole;
    GArray *zooms; /* as in zoom-steps.h */

    DpPlotGestures *gestures;
    GtkWidget *reset_button, *export_button, *enlarge_button;
    GskRenderNode *picture; /* NULL if it is out of date */
    PlotCanvas picture_canvas;

    /* An enlarged graph is a second view, so that the first keeps its place. Both are weak. */
    DpGraphView *enlargement, *original;
};

G_DEFINE_FINAL_TYPE(DpGraphView, dp_graph_view, GTK_TYPE_WIDGET)

enum {
    PROP_TITLE = 1,
    PROP_SUBJECT
};

static guint chosen_signal, picked_signal;

/* The view whose signals the owner has connected to. */
static DpGraphView *get_original(DpGraphView *self)
{
    return self->original ? self->original : self;
}

static PlotCanvas get_canvas(DpGraphView *self)
{
    GtkWidget *widget = GTK_WIDGET(self);
    return (PlotCanvas){gtk_widget_get_width(widget), gtk_widget_get_height(widget),
                        gtk_widget_get_scale_factor(widget), get_original(self)->style};
}

static Viewport get_whole(gpointer self)
{
    return DP_GRAPH_VIEW(self)->whole;
}

/* A zoom is confined each time, because the whole of a live graph moves on. */
static PlotArea get_area(gpointer owner)
{
    DpGraphView *self = owner;
    PlotCanvas canvas = get_canvas(self);
    Viewport view = dp_zoom_steps_get_view(self->zooms, &self->whole);
    if (self->zooms->len > 0)
        view = viewport_confine(&view, &self->whole);
    return graph_place(self->graph, &canvas, &view);
}

/* Returns the reading in words, or NULL if there is no cursor. */
static char *read_cursor(DpGraphView *self, GraphReading *reading)
{
    PlotPosition cursor;
    if (!dp_plot_gestures_get_cursor(self->gestures, &cursor))
        return NULL;
    PlotArea area = get_area(self);
    *reading = graph_read(self->graph, &area, cursor);
    return dp_plot_format_reading(self->graph, &area.viewport, reading);
}

static void update_reading(gpointer owner)
{
    GraphReading reading;
    g_autofree char *text = read_cursor(owner, &reading);
    gtk_accessible_update_property(
        owner, GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
        text ? text : _("The arrow keys read the values, and plus and minus zoom."), -1);
    gtk_widget_queue_draw(owner);
}

static void invalidate(DpGraphView *self)
{
    g_clear_pointer(&self->picture, gsk_render_node_unref);
    gboolean zoomed = self->zooms->len > 0;
    if (!zoomed && gtk_widget_is_focus(self->reset_button))
        gtk_widget_grab_focus(GTK_WIDGET(self));
    gtk_widget_set_visible(self->reset_button, zoomed);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static gboolean is_resolved(double min, double max)
{
    return max - min > NARROWEST * fmax(fabs(min), fabs(max));
}

static void set_zoom_depth(DpGraphView *self, guint depth)
{
    g_array_set_size(self->zooms, depth);
    invalidate(self);
    update_reading(self);
}

static void zoom(gpointer owner, const Viewport *view, gboolean new_step)
{
    DpGraphView *self = owner;
    if (!is_resolved(view->x_min, view->x_max) || !is_resolved(view->y_min, view->y_max))
        return;
    dp_zoom_steps_add(self->zooms, *view, new_step);
    set_zoom_depth(self, viewport_equal(view, &self->whole) ? 0 : self->zooms->len);
}

static void zoom_back(gpointer owner)
{
    DpGraphView *self = owner;
    set_zoom_depth(self, MAX(self->zooms->len, 1) - 1);
}

static void zoom_reset(gpointer self)
{
    set_zoom_depth(self, 0);
}

void dp_graph_view_reset_zoom(DpGraphView *self)
{
    zoom_reset(self);
    if (self->enlargement)
        zoom_reset(self->enlargement);
}

static void choose(gpointer owner, PlotPosition position)
{
    DpGraphView *self = owner;
    /* A handler may set another graph, and the reading names a curve of this one. */
    g_autoptr(Graph) graph = graph_ref(self->graph);
    g_autoptr(DpGraphView) original = g_object_ref(get_original(self));
    PlotArea area = get_area(self);
    position = plot_area_clamp(&area, position, 0);
    GraphReading reading = graph_read(graph, &area, position);
    g_signal_emit(original, chosen_signal, 0,
                  graph_from_axes(graph, plot_area_unproject(&area, position)).x);
    if (reading.on_curve)
        g_signal_emit(original, picked_signal, 0, &reading);
}

static const DpPlotHandlers HANDLERS = {
    .get_area = get_area,
    .get_whole = get_whole,
    .zoom = zoom,
    .zoom_back = zoom_back,
    .zoom_reset = zoom_reset,
    .click = choose,
    .enter = choose,
    .changed = update_reading,
};

/* Where the graph has a cursor to move, Left and Right choose a little to either side of it. With
 * Shift they only move the crosshair. */
static gboolean on_key(DpGraphView *self, guint key, guint code, GdkModifierType state)
{
    if ((key != GDK_KEY_Left && key != GDK_KEY_Right) || isnan(self->graph->cursor) ||
        state & gtk_accelerator_get_default_mod_mask() || !gtk_widget_is_focus(GTK_WIDGET(self)) ||
        !g_signal_has_handler_pending(get_original(self), chosen_signal, 0, FALSE))
        return GDK_EVENT_PROPAGATE;

    PlotArea area = get_area(self);
    PendulumPoint cursor = graph_to_axes(self->graph, (GraphPoint){self->graph->cursor, 1});
    double step = (key == GDK_KEY_Left ? -KEY_STEP : KEY_STEP) * area.width;
    PlotPosition next = {plot_area_project(&area, cursor).x + step, area.y + area.height / 2};
    next = plot_area_clamp(&area, next, 0);
    dp_plot_gestures_place_crosshair(self->gestures, next);
    g_signal_emit(get_original(self), chosen_signal, 0,
                  graph_from_axes(self->graph, plot_area_unproject(&area, next)).x);
    return GDK_EVENT_STOP;
}

/* Into an image, so that a frame in which the graph is unchanged does not stroke it again. */
static GskRenderNode *draw_picture(const Graph *graph, const PlotCanvas *canvas,
                                   const PlotArea *area)
{
    g_autoptr(cairo_surface_t) image =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, (int)(canvas->width * canvas->scale),
                                   (int)(canvas->height * canvas->scale));
    g_autoptr(cairo_t) cr = cairo_create(image);
    cairo_scale(cr, canvas->scale, canvas->scale);
    graph_draw(cr, graph, area, dp_plot_get_theme());
    return dp_image_node_new(image, 0, 0, canvas->scale);
}

static void snapshot_cursor(DpGraphView *self, GtkSnapshot *snapshot, const PlotArea *area)
{
    gtk_snapshot_push_clip(snapshot,
                           &GRAPHENE_RECT_INIT(area->x, area->y, area->width, area->height));
    dp_plot_gestures_snapshot(self->gestures, snapshot, area);
    gtk_snapshot_pop(snapshot);

    const char *hint = dp_plot_gestures_get_hint(self->gestures);
    GraphReading reading;
    g_autofree char *text = hint ? NULL : read_cursor(self, &reading);
    if (hint) {
        PlotPosition bottom = {area->x + area->width / 2, area->y + area->height};
        dp_plot_note_snapshot(snapshot, GTK_WIDGET(self), bottom, hint);
    } else if (text) {
        if (reading.on_curve)
            dp_plot_dot_snapshot(snapshot, reading.position, reading.color);
        dp_plot_note_snapshot(snapshot, GTK_WIDGET(self), reading.position, text);
    }
}

static void snapshot_marker(DpGraphView *self, GtkSnapshot *snapshot, const PlotArea *area)
{
    static const GdkRGBA RED = {0.88F, 0.11F, 0.14F, 1};
    GraphPoint marker = {get_original(self)->marker, 1};
    double x = plot_area_project(area, graph_to_axes(self->graph, marker)).x;
    if (x >= area->x && x <= area->x + area->width)
        gtk_snapshot_append_color(snapshot, &RED,
                                  &GRAPHENE_RECT_INIT(floor(x), area->y, 1, area->height));
}

void dp_graph_view_set_marker(DpGraphView *self, double x)
{
    self->marker = x;
    gtk_widget_queue_draw(GTK_WIDGET(self->enlargement ? self->enlargement : self));
}

static void snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    DpGraphView *self = DP_GRAPH_VIEW(widget);
    PlotCanvas canvas = get_canvas(self);
    if (!*self->graph->x_label || canvas.width < 1 || canvas.height < 1)
        return;

    PlotArea area = get_area(self);
    if (!plot_canvas_equal(&canvas, &self->picture_canvas))
        g_clear_pointer(&self->picture, gsk_render_node_unref);
    if (!self->picture)
        self->picture = draw_picture(self->graph, &canvas, &area);
    self->picture_canvas = canvas;
    gtk_snapshot_append_node(snapshot, self->picture);
    snapshot_marker(self, snapshot, &area);
    GTK_WIDGET_CLASS(dp_graph_view_parent_class)->snapshot(widget, snapshot);
    snapshot_cursor(self, snapshot, &area);
}

static gboolean have_same_axes(const Graph *a, const Graph *b)
{
    return g_str_equal(a->x_label, b->x_label) && g_str_equal(a->y_label, b->y_label) &&
           a->x_logarithmic == b->x_logarithmic && a->y_logarithmic == b->y_logarithmic;
}

static void replace_graph(DpGraphView *self, Graph *graph)
{
    if (self->graph && !have_same_axes(self->graph, graph))
        g_array_set_size(self->zooms, 0);
    g_clear_pointer(&self->graph, graph_unref);
    self->graph = graph;
    self->whole = graph_fit(graph);
    invalidate(self);
}

void dp_graph_view_set_graph(DpGraphView *self, Graph *graph)
{
    replace_graph(self, graph ? graph : graph_new("", ""));
    if (self->enlargement)
        replace_graph(self->enlargement, graph_ref(self->graph));
}

static void read_units(DpGraphView *self, const char *key, GSettings *settings)
{
    self->style.si = g_settings_get_boolean(settings, key);
    invalidate(self);
    if (self->enlargement)
        invalidate(self->enlargement);
}

void dp_graph_view_follow_units(DpGraphView *self, GSettings *settings)
{
    dp_observe(settings, "changed::si-units", read_units, self);
    read_units(self, "si-units", settings);
}

static void enlarge(DpGraphView *self)
{
    DpGraphPane *pane = dp_graph_pane_find(GTK_WIDGET(self));
    if (self->enlargement) {
        dp_graph_pane_close(pane);
        return;
    }
    DpGraphView *large =
        g_object_new(DP_TYPE_GRAPH_VIEW, "title", self->title, "subject", self->subject, NULL);
    replace_graph(large, graph_ref(self->graph));
    g_array_append_vals(large->zooms, self->zooms->data, self->zooms->len);
    invalidate(large);
    g_set_weak_pointer(&large->original, self);
    g_set_weak_pointer(&self->enlargement, large);
    dp_graph_pane_open(pane, GTK_WIDGET(large), self->title, GTK_WIDGET(self));
}

const char *dp_graph_view_get_subject(DpGraphView *self)
{
    return self->subject;
}

gboolean dp_graph_view_is_enlarged(DpGraphView *self)
{
    return self->original != NULL;
}

void dp_graph_view_get_zoom(DpGraphView *self, Viewport *zoom)
{
    DpGraphView *shown = self->enlargement ? self->enlargement : self;
    if (shown->zooms->len == 0)
        return;
    Viewport view = get_area(shown).viewport;
    GraphPoint low = graph_from_axes(shown->graph, (PendulumPoint){view.x_min, view.y_min});
    GraphPoint high = graph_from_axes(shown->graph, (PendulumPoint){view.x_max, view.y_max});
    *zoom = (Viewport){low.x, high.x, low.y, high.y};
}

static void export(DpGraphView *self)
{
    gtk_widget_activate_action(GTK_WIDGET(self), "figure.export", "s", self->subject);
}

/* Only the main window exports. */
static void update_export_button(DpGraphView *self)
{
    gtk_widget_set_visible(self->export_button,
                           *self->subject &&
                               GTK_IS_APPLICATION_WINDOW(gtk_widget_get_root(GTK_WIDGET(self))));
}

static void on_map(DpGraphView *self)
{
    update_export_button(self);
    gtk_widget_set_visible(self->enlarge_button,
                           !self->original && dp_graph_pane_find(GTK_WIDGET(self)));
}

static void set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
    DpGraphView *self = DP_GRAPH_VIEW(object);
    if (id == PROP_SUBJECT) {
        self->subject = g_intern_string(g_value_get_string(value));
        update_export_button(self);
        return;
    }
    g_free(self->title);
    self->title = g_value_dup_string(value);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL, self->title,
                                   -1);
    g_autofree char *name = g_strdup_printf(_("Enlarge “%s”"), self->title);
    dp_name_control(self->enlarge_button, name);
    g_autofree char *export_name = g_strdup_printf(_("Export “%s”"), self->title);
    dp_name_control(self->export_button, export_name);
}

static void dispose(GObject *object)
{
    DpGraphView *self = DP_GRAPH_VIEW(object);
    g_clear_object(&self->gestures);
    g_clear_weak_pointer(&self->enlargement);
    g_clear_weak_pointer(&self->original);
    GtkWidget *buttons = gtk_widget_get_first_child(GTK_WIDGET(self));
    if (buttons)
        gtk_widget_unparent(buttons);
    G_OBJECT_CLASS(dp_graph_view_parent_class)->dispose(object);
}

static void finalize(GObject *object)
{
    DpGraphView *self = DP_GRAPH_VIEW(object);
    g_free(self->title);
    graph_unref(self->graph);
    g_array_unref(self->zooms);
    g_clear_pointer(&self->picture, gsk_render_node_unref);
    G_OBJECT_CLASS(dp_graph_view_parent_class)->finalize(object);
}

static void dp_graph_view_class_init(DpGraphViewClass *klass)
{
    GObjectClass *object = G_OBJECT_CLASS(klass);
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(klass);
    object->dispose = dispose;
    object->finalize = finalize;
    object->set_property = set_property;
    widget->snapshot = snapshot;
    gtk_widget_class_set_layout_manager_type(widget, GTK_TYPE_BIN_LAYOUT);
    gtk_widget_class_set_accessible_role(widget, GTK_ACCESSIBLE_ROLE_IMG);
    gtk_widget_class_set_css_name(widget, "graph");

    g_object_class_install_property(
        object, PROP_TITLE,
        g_param_spec_string("title", NULL, NULL, "", G_PARAM_WRITABLE | G_PARAM_STATIC_STRINGS));
    g_object_class_install_property(
        object, PROP_SUBJECT,
        g_param_spec_string("subject", NULL, NULL, "",
                            G_PARAM_WRITABLE | G_PARAM_CONSTRUCT | G_PARAM_STATIC_STRINGS));
    chosen_signal = g_signal_new("chosen", DP_TYPE_GRAPH_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 1, G_TYPE_DOUBLE);
    picked_signal = g_signal_new("picked", DP_TYPE_GRAPH_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);
}

static GtkWidget *add_button(GtkWidget *box, const char *icon, const char *name)
{
    GtkWidget *button = dp_icon_button_new(icon, name);
    gtk_widget_add_css_class(button, "compact");
    gtk_widget_add_css_class(button, "quiet");
    gtk_widget_set_cursor_from_name(button, "default");
    gtk_box_append(GTK_BOX(box), button);
    return button;
}

static void dp_graph_view_init(DpGraphView *self)
{
    /* The corner beside the lower axis's caption is free in every graph. */
    GtkWidget *buttons = g_object_new(GTK_TYPE_BOX, "halign", GTK_ALIGN_END, "valign",
                                      GTK_ALIGN_END, "margin-end", 4, NULL);
    gtk_widget_set_parent(buttons, GTK_WIDGET(self));
    self->reset_button = add_button(buttons, "zoom-fit-best-symbolic", _("Reset Zoom (Home)"));
    self->export_button = add_button(buttons, "document-save-symbolic", _("Export Graph"));
    self->enlarge_button = add_button(buttons, "view-fullscreen-symbolic", _("Enlarge Graph"));
    dp_observe(self->reset_button, "clicked", zoom_reset, self);
    dp_observe(self->export_button, "clicked", export, self);
    dp_observe(self->enlarge_button, "clicked", enlarge, self);

    self->marker = NAN;
    self->zooms = dp_zoom_steps_new();
    dp_graph_view_set_graph(self, NULL);
    self->gestures = dp_plot_gestures_new(GTK_WIDGET(self), &HANDLERS, self);
    update_reading(self);

    GtkEventController *keys = gtk_event_controller_key_new();
    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    dp_observe(keys, "key-pressed", on_key, self);
    gtk_widget_add_controller(GTK_WIDGET(self), keys);
    dp_observe(adw_style_manager_get_default(), "notify::dark", invalidate, self);
    g_signal_connect(self, "map", G_CALLBACK(on_map), NULL);
}
