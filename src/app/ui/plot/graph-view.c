#include "app/ui/plot/graph-view.h"
#include "app/state/signals.h"
#include "app/ui/plot/plot-canvas.h"

#include <adwaita.h>
#include <math.h>

static const double KEY_STEP = 0.025; /* of the width */

struct _DpGraphView {
    GtkWidget parent_instance;
    Graph *graph;
};

G_DEFINE_FINAL_TYPE(DpGraphView, dp_graph_view, GTK_TYPE_WIDGET)

static guint chosen_signal;

static PlotCanvas get_canvas(GtkWidget *widget)
{
    return (PlotCanvas){gtk_widget_get_width(widget), gtk_widget_get_height(widget),
                        gtk_widget_get_scale_factor(widget)};
}

/* Into an image, so that a frame in which the graph is unchanged does not stroke it again. */
static void snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    const Graph *graph = DP_GRAPH_VIEW(widget)->graph;
    PlotCanvas canvas = get_canvas(widget);
    if (!graph || canvas.width < 1 || canvas.height < 1)
        return;

    g_autoptr(cairo_surface_t) image =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, (int)(canvas.width * canvas.scale),
                                   (int)(canvas.height * canvas.scale));
    cairo_surface_set_device_scale(image, canvas.scale, canvas.scale);
    g_autoptr(cairo_t) drawing = cairo_create(image);
    graph_draw(drawing, graph, &canvas, dp_plot_get_theme());

    g_autoptr(cairo_t) cr =
        gtk_snapshot_append_cairo(snapshot, &GRAPHENE_RECT_INIT(0, 0, canvas.width, canvas.height));
    cairo_set_source_surface(cr, image, 0, 0);
    cairo_paint(cr);
}

static void on_released(DpGraphView *self, int presses, double x, double y)
{
    PlotCanvas canvas = get_canvas(GTK_WIDGET(self));
    if (self->graph)
        g_signal_emit(self, chosen_signal, 0, graph_x_at(self->graph, &canvas, x));
}

/* Left and Right choose a little to either side of the cursor. */
static gboolean on_key(DpGraphView *self, guint key)
{
    if ((key != GDK_KEY_Left && key != GDK_KEY_Right) || !self->graph || isnan(self->graph->cursor))
        return GDK_EVENT_PROPAGATE;

    PlotCanvas canvas = get_canvas(GTK_WIDGET(self));
    double low = graph_x_at(self->graph, &canvas, 0);
    double high = graph_x_at(self->graph, &canvas, canvas.width);
    double step = key == GDK_KEY_Left ? -KEY_STEP : KEY_STEP;
    double x = self->graph->x_logarithmic ? self->graph->cursor * pow(high / low, step)
                                          : self->graph->cursor + (high - low) * step;
    g_signal_emit(self, chosen_signal, 0, CLAMP(x, low, high));
    return GDK_EVENT_STOP;
}

static void finalize(GObject *object)
{
    g_clear_pointer(&DP_GRAPH_VIEW(object)->graph, graph_free);
    G_OBJECT_CLASS(dp_graph_view_parent_class)->finalize(object);
}

static void dp_graph_view_class_init(DpGraphViewClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
    GTK_WIDGET_CLASS(klass)->snapshot = snapshot;
    gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(klass), GTK_ACCESSIBLE_ROLE_IMG);
    gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(klass), "graph");
    chosen_signal = g_signal_new("chosen", DP_TYPE_GRAPH_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 1, G_TYPE_DOUBLE);
}

static void dp_graph_view_init(DpGraphView *self)
{
    GtkGesture *click = gtk_gesture_click_new();
    dp_observe(click, "released", on_released, self);
    gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(click));

    GtkEventController *keys = gtk_event_controller_key_new();
    dp_observe(keys, "key-pressed", on_key, self);
    gtk_widget_add_controller(GTK_WIDGET(self), keys);
    dp_observe(adw_style_manager_get_default(), "notify::dark", gtk_widget_queue_draw, self);
}

void dp_graph_view_set_graph(DpGraphView *self, Graph *graph)
{
    g_clear_pointer(&self->graph, graph_free);
    self->graph = graph;
    gtk_widget_queue_draw(GTK_WIDGET(self));
}
