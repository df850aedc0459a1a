#include "app/ui/explorer/pages.h"
#include "app/ui/map/map-view.h"
#include "app/ui/views/butterfly-view.h"
#include "app/ui/views/phase-view.h"
#include "app/ui/views/shell-view.h"

#include <glib/gi18n.h>

static const char WORKSPACE_KEY[] = "dp-workspace", SETTINGS_KEY[] = "dp-settings";

static const struct {
    const char *name, *title, *tooltip, *icon;
    GtkWidget *(*build)(DpWorkspace *workspace);
} PAGES[] = {
    {"map", N_("Map"), N_("Poincaré Map (Alt+1)"), "dp-map-symbolic", dp_map_view_new},
    {"shell", N_("Shell"), N_("Energy Shell: the Map in 3D (Alt+2)"), "dp-shell-symbolic",
     dp_shell_view_new},
    {"phase", N_("Phase"), N_("Phase Space and Time Plots (Alt+3)"), "dp-phase-symbolic",
     dp_phase_view_new},
    {"butterfly", N_("Butterfly"), N_("Butterfly Effect: Many Pendulums at Once (Alt+4)"),
     "dp-butterfly-symbolic", dp_butterfly_view_new},
};

static void build_page(AdwViewStack *stack, guint index)
{
    AdwBin *bin = ADW_BIN(adw_view_stack_get_child_by_name(stack, PAGES[index].name));
    if (!adw_bin_get_child(bin))
        adw_bin_set_child(bin,
                          PAGES[index].build(g_object_get_data(G_OBJECT(stack), WORKSPACE_KEY)));
}

static void build_visible_page(AdwViewStack *stack)
{
    for (guint i = 0; i < G_N_ELEMENTS(PAGES); i++)
        if (g_strcmp0(adw_view_stack_get_visible_child_name(stack), PAGES[i].name) == 0)
            build_page(stack, i);
}

void dp_pages_fill(AdwViewStack *stack, DpWorkspace *workspace)
{
    GSettings *settings = g_settings_get_child(workspace->settings, "views");
    g_object_set_data_full(G_OBJECT(stack), SETTINGS_KEY, settings, g_object_unref);
    g_object_set_data(G_OBJECT(stack), WORKSPACE_KEY, workspace);

    GtkEventController *keys = gtk_shortcut_controller_new();
    gtk_shortcut_controller_set_scope(GTK_SHORTCUT_CONTROLLER(keys), GTK_SHORTCUT_SCOPE_GLOBAL);
    for (guint i = 0; i < G_N_ELEMENTS(PAGES); i++) {
        adw_view_stack_add_titled_with_icon(stack, adw_bin_new(), PAGES[i].name, _(PAGES[i].title),
                                            PAGES[i].icon);
        gtk_shortcut_controller_add_shortcut(
            GTK_SHORTCUT_CONTROLLER(keys),
            gtk_shortcut_new_with_arguments(gtk_keyval_trigger_new(GDK_KEY_1 + i, GDK_ALT_MASK),
                                            gtk_named_action_new("win.view"), "s", PAGES[i].name));
    }
    gtk_widget_add_controller(GTK_WIDGET(stack), keys);

    /* Commands act on the map while another page is on show. */
    build_page(stack, 0);
    g_signal_connect(stack, "notify::visible-child", G_CALLBACK(build_visible_page), NULL);
    g_settings_bind(settings, "view", stack, "visible-child-name", G_SETTINGS_BIND_DEFAULT);
}

/* A switcher has a button for each page, and no way of its own to give them tooltips. */
static void explain_buttons(GtkWidget *switcher)
{
    /* Equal widths would cut the longest title short in a small window. */
    GtkLayoutManager *layout = gtk_widget_get_layout_manager(switcher);
    if (GTK_IS_BOX_LAYOUT(layout))
        gtk_box_layout_set_homogeneous(GTK_BOX_LAYOUT(layout), FALSE);
    GtkWidget *button = gtk_widget_get_first_child(switcher);
    for (guint i = 0; button && i < G_N_ELEMENTS(PAGES); i++) {
        gtk_widget_set_tooltip_text(button, _(PAGES[i].tooltip));
        gtk_widget_set_focus_on_click(button, FALSE);
        button = gtk_widget_get_next_sibling(button);
    }
}

void dp_pages_join_window(AdwViewStack *stack, GtkWidget *window)
{
    g_autoptr(GAction) action =
        g_settings_create_action(g_object_get_data(G_OBJECT(stack), SETTINGS_KEY), "view");
    if (G_IS_ACTION_MAP(window))
        g_action_map_add_action(G_ACTION_MAP(window), action);

    g_auto(GQueue) waiting = G_QUEUE_INIT;
    for (GtkWidget *widget = window; widget; widget = g_queue_pop_head(&waiting)) {
        if (ADW_IS_VIEW_SWITCHER(widget) &&
            adw_view_switcher_get_stack(ADW_VIEW_SWITCHER(widget)) == stack)
            explain_buttons(widget);
        for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
             child = gtk_widget_get_next_sibling(child))
            g_queue_push_tail(&waiting, child);
    }
}
