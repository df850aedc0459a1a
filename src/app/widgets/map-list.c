#include "map-list.h"
#include "label.h"
#include "signals.h"

#include <glib/gi18n.h>

static void describe(GtkLabel *label, DpMap *map)
{
    g_autoptr(Scene) scene = scene_new_for_map(dp_map_get_model(map), dp_map_get_energy(map));
    guint size = dp_map_get_size(map);
    g_autofree char *count =
        g_strdup_printf(ngettext("%'u trajectory", "%'u trajectories", size), size);
    dp_label_printf(label, "%s\n%s", scene->title, count);
}

static GtkWidget *make_row(gpointer map, gpointer user_data)
{
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, NULL);
    g_signal_connect_object(label, "map", G_CALLBACK(describe), map, 0);
    return label;
}

static void on_row_activated(GtkListBox *list, GtkListBoxRow *row, DpSession *session)
{
    g_autoptr(DpMap) map =
        g_list_model_get_item(dp_session_get_maps(session), gtk_list_box_row_get_index(row));
    dp_session_show_map(session, map);
    gtk_popover_popdown(GTK_POPOVER(gtk_widget_get_ancestor(GTK_WIDGET(list), GTK_TYPE_POPOVER)));
}

GtkWidget *dp_map_list_new(DpSession *session)
{
    GtkListBox *list = g_object_new(GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, NULL);
    gtk_widget_add_css_class(GTK_WIDGET(list), "navigation-sidebar");
    gtk_list_box_set_placeholder(list,
                                 gtk_label_new(_("Maps stay here once they hold a trajectory")));
    gtk_list_box_bind_model(list, dp_session_get_maps(session), make_row, NULL, NULL);
    g_signal_connect(list, "row-activated", G_CALLBACK(on_row_activated), session);
    return g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", list, "hscrollbar-policy",
                        GTK_POLICY_NEVER, "propagate-natural-height", TRUE, "max-content-height",
                        400, NULL);
}
