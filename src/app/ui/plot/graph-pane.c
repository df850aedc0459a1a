#include "app/ui/plot/graph-pane.h"
#include "app/state/signals.h"
#include "app/ui/widgets/label.h"

#include <adwaita.h>
#include <glib/gi18n.h>

struct _DpGraphPane {
    GtkWidget parent_instance;
    GtkWidget *child;
    GtkWidget *cover, *origin; /* NULL while no graph is enlarged */
};

G_DEFINE_FINAL_TYPE(DpGraphPane, dp_graph_pane, GTK_TYPE_WIDGET)

static DpGraphPane *find_below(GtkWidget *top)
{
    g_autoptr(GQueue) queue = g_queue_new();
    for (GtkWidget *widget = top; widget; widget = g_queue_pop_head(queue)) {
        if (DP_IS_GRAPH_PANE(widget))
            return DP_GRAPH_PANE(widget);
        for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
             child = gtk_widget_get_next_sibling(child))
            g_queue_push_tail(queue, child);
    }
    return NULL;
}

DpGraphPane *dp_graph_pane_find(GtkWidget *widget)
{
    DpGraphPane *pane = DP_GRAPH_PANE(gtk_widget_get_ancestor(widget, DP_TYPE_GRAPH_PANE));
    for (; widget && !pane; widget = gtk_widget_get_parent(widget))
        pane = find_below(widget);
    return pane;
}

static void set_child_usable(DpGraphPane *self, gboolean usable)
{
    gtk_widget_set_can_focus(self->child, usable);
    gtk_widget_set_can_target(self->child, usable);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

void dp_graph_pane_close(DpGraphPane *self)
{
    if (!self->cover)
        return;
    g_autoptr(GtkWidget) origin = g_steal_pointer(&self->origin);
    g_signal_handlers_disconnect_by_data(origin, self);
    set_child_usable(self, TRUE);
    if (gtk_widget_get_focus_child(GTK_WIDGET(self)) == self->cover &&
        gtk_widget_get_mapped(origin))
        gtk_widget_grab_focus(origin);
    g_clear_pointer(&self->cover, gtk_widget_unparent);
}

static GtkWidget *make_heading(DpGraphPane *self, const char *title)
{
    GtkWidget *label = gtk_label_new(title);
    gtk_label_set_ellipsize(GTK_LABEL(label), PANGO_ELLIPSIZE_END);
    gtk_widget_add_css_class(label, "heading");
    GtkWidget *close = gtk_button_new_from_icon_name("window-close-symbolic");
    gtk_widget_add_css_class(close, "circular");
    dp_name_control(close, _("Close Graph (Esc)"));
    dp_observe(close, "clicked", dp_graph_pane_close, self);

    GtkWidget *bar = g_object_new(GTK_TYPE_CENTER_BOX, "margin-top", 8, "margin-end", 12, NULL);
    gtk_center_box_set_center_widget(GTK_CENTER_BOX(bar), label);
    gtk_center_box_set_end_widget(GTK_CENTER_BOX(bar), close);
    return bar;
}

void dp_graph_pane_open(DpGraphPane *self, GtkWidget *graph, const char *title, GtkWidget *origin)
{
    dp_graph_pane_close(self);
    self->cover = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    gtk_widget_add_css_class(self->cover, "view");
    gtk_widget_set_vexpand(graph, TRUE);
    gtk_box_append(GTK_BOX(self->cover), make_heading(self, title));
    gtk_box_append(GTK_BOX(self->cover), graph);
    gtk_widget_set_parent(self->cover, GTK_WIDGET(self));
    gtk_widget_grab_focus(graph);
    set_child_usable(self, FALSE);

    self->origin = g_object_ref(origin);
    g_signal_connect_object(origin, "unmap", G_CALLBACK(dp_graph_pane_close), self,
                            G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}

static gboolean on_escape(GtkWidget *widget, GVariant *arguments, gpointer data)
{
    gboolean was_open = DP_GRAPH_PANE(widget)->cover != NULL;
    dp_graph_pane_close(DP_GRAPH_PANE(widget));
    return was_open;
}

static void snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    DpGraphPane *self = DP_GRAPH_PANE(widget);
    gtk_widget_snapshot_child(widget, self->cover ? self->cover : self->child, snapshot);
}

static void set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
    DpGraphPane *self = DP_GRAPH_PANE(object);
    g_return_if_fail(!self->child);
    self->child = g_value_get_object(value);
    gtk_widget_set_parent(self->child, GTK_WIDGET(self));
    if (ADW_IS_VIEW_STACK(self->child))
        dp_observe(self->child, "notify::visible-child", dp_graph_pane_close, self);
}

static void dispose(GObject *object)
{
    DpGraphPane *self = DP_GRAPH_PANE(object);
    dp_graph_pane_close(self);
    g_clear_pointer(&self->child, gtk_widget_unparent);
    G_OBJECT_CLASS(dp_graph_pane_parent_class)->dispose(object);
}

static void dp_graph_pane_class_init(DpGraphPaneClass *klass)
{
    GObjectClass *object = G_OBJECT_CLASS(klass);
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(klass);
    object->dispose = dispose;
    object->set_property = set_property;
    widget->snapshot = snapshot;
    gtk_widget_class_set_layout_manager_type(widget, GTK_TYPE_BIN_LAYOUT);
    gtk_widget_class_add_binding(widget, GDK_KEY_Escape, 0, on_escape, NULL);
    g_object_class_install_property(object, 1,
                                    g_param_spec_object("child", NULL, NULL, GTK_TYPE_WIDGET,
                                                        G_PARAM_WRITABLE | G_PARAM_STATIC_STRINGS));
}

static void dp_graph_pane_init(DpGraphPane *self)
{
    gtk_widget_set_hexpand(GTK_WIDGET(self), TRUE);
}
