#include "app/ui/widgets/widget-search.h"

GPtrArray *dp_widget_find_mapped(GtkWidget *top, GType type)
{
    GPtrArray *found = g_ptr_array_new();
    g_autoptr(GQueue) queue = g_queue_new();
    for (GtkWidget *widget = top; widget; widget = g_queue_pop_head(queue)) {
        if (G_TYPE_CHECK_INSTANCE_TYPE(widget, type))
            g_ptr_array_add(found, widget);
        for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
             child = gtk_widget_get_next_sibling(child)) {
            if (gtk_widget_get_mapped(child))
                g_queue_push_tail(queue, child);
        }
    }
    return found;
}
