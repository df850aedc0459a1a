#include "app/ui/window/window.h"
#include "app/state/signals.h"
#include "app/state/systems/systems.h"
#include "app/ui/atlas/atlas-actions.h"
#include "app/ui/atlas/atlas-banner.h"
#include "app/ui/atlas/atlas-button.h"
#include "app/ui/explorer/explorer.h"
#include "app/ui/export/export-actions.h"
#include "app/ui/film/film-dialog.h"
#include "app/ui/pendulum/transport.h"
#include "app/ui/platform/accessibility.h"
#include "app/ui/platform/click-guard.h"
#include "app/ui/platform/platform.h"
#include "app/ui/platform/popover-guard.h"
#include "app/ui/tour/tour-window.h"
#include "app/ui/widgets/number-entry.h"
#include "app/ui/widgets/toast.h"
#include "app/ui/window/shortcuts.h"
#include "app/ui/window/system-pages.h"

#include <glib/gi18n.h>

enum {
    HEADER_SLACK = 130 /* pixels, for the window's shadow and a longer name of the atlas */
};

struct _DpWindow {
    AdwApplicationWindow parent_instance;
    DpWorkspace *workspace;
    DpSystems *systems;
    DpAtlasActions *atlas_actions;
    DpExportActions *export_actions;

    int roomy_width; /* that the header needs with the views' titles beside their icons */

    GtkWidget *header;
    GtkMenuButton *system;
    GtkBox *pages; /* one for each pendulum, in their order */
    AdwViewSwitcher *switcher;
    AdwBin *atlas;
    DpToast *toast;
    GtkWindow *tour; /* weak */
};

G_DEFINE_FINAL_TYPE(DpWindow, dp_window, ADW_TYPE_APPLICATION_WINDOW)

/* After another step, the toast's Undo would take back the wrong one. */
static void on_history_changed(DpWindow *self)
{
    if (dp_toast_offers_undo(self->toast))
        dp_toast_hide(self->toast);
}

static void notify(GtkWidget *widget, const char *action, GVariant *message)
{
    dp_toast_show(DP_WINDOW(widget)->toast, g_variant_get_string(message, NULL), FALSE);
}

static gboolean on_escape(GtkWidget *widget, GVariant *arguments, gpointer data)
{
    DpWindow *self = DP_WINDOW(widget);
    dp_toast_hide(self->toast);
    gboolean awaited_click = dp_orbit_finder_get_awaiting_click(self->workspace->orbit_finder);
    dp_orbit_finder_set_awaiting_click(self->workspace->orbit_finder, FALSE);
    return awaited_click;
}

static void open_tour(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    DpWindow *self = window;
    if (!self->tour)
        g_set_weak_pointer(&self->tour, dp_tour_window_new(window));
    gtk_window_present(self->tour);
}

static void show_system(DpWindow *self)
{
    const char *const titles[] = {_("Double Pendulum"), _("Simple Pendulum"),
                                  _("Spherical Double Pendulum")};
    DpSystem shown = dp_systems_get_current(self->systems);
    gtk_menu_button_set_label(self->system, titles[shown]);
    dp_toast_hide(self->toast);

    gtk_widget_set_visible(GTK_WIDGET(self->switcher), shown == DP_SYSTEM_DOUBLE);
    gtk_widget_set_visible(GTK_WIDGET(self->atlas), shown == DP_SYSTEM_DOUBLE);
    GtkWidget *page = gtk_widget_get_first_child(GTK_WIDGET(self->pages));
    for (DpSystem system = 0; page; system++, page = gtk_widget_get_next_sibling(page)) {
        gtk_widget_set_visible(page, system == shown);
        if (system == shown) /* Start is what Space and Enter should press */
            gtk_window_set_focus(GTK_WINDOW(self), dp_transport_find_start(page));
    }
}

/* In a narrow header the views have small titles beneath their icons. */
static void fit_header(DpWindow *self, int width)
{
    if (adw_view_switcher_get_policy(self->switcher) == ADW_VIEW_SWITCHER_POLICY_WIDE &&
        gtk_widget_get_visible(GTK_WIDGET(self->switcher)))
        gtk_widget_measure(self->header, GTK_ORIENTATION_HORIZONTAL, -1, NULL, &self->roomy_width,
                           NULL, NULL);
    adw_view_switcher_set_policy(self->switcher, width < self->roomy_width + HEADER_SLACK
                                                     ? ADW_VIEW_SWITCHER_POLICY_NARROW
                                                     : ADW_VIEW_SWITCHER_POLICY_WIDE);
}

static void restore_size(DpWindow *self)
{
    GSettings *settings = self->workspace->settings;
    int width;
    int height;
    g_settings_get(settings, "window-size", "(ii)", &width, &height);

    GListModel *monitors = gdk_display_get_monitors(gtk_widget_get_display(GTK_WIDGET(self)));
    GdkRectangle room = {0};
    for (guint i = 0; i < g_list_model_get_n_items(monitors); i++) {
        g_autoptr(GdkMonitor) monitor = g_list_model_get_item(monitors, i);
        GdkRectangle geometry;
        gdk_monitor_get_geometry(monitor, &geometry);
        room.width = MAX(room.width, geometry.width);
        room.height = MAX(room.height, geometry.height);
    }
    width = room.width ? CLAMP(width, 1, room.width) : width;
    height = room.height ? CLAMP(height, 1, room.height) : height;
    gtk_window_set_default_size(GTK_WINDOW(self), width, height);
    fit_header(self, width); /* or the roomy header would widen the window */
    if (g_settings_get_boolean(settings, "window-maximized"))
        gtk_window_maximize(GTK_WINDOW(self));
}

static void on_resized(DpWindow *self, GParamSpec *property, GdkSurface *surface)
{
    fit_header(self, gdk_surface_get_width(surface));
}

static void realize(GtkWidget *widget)
{
    GTK_WIDGET_CLASS(dp_window_parent_class)->realize(widget);
    dp_observe(gtk_native_get_surface(GTK_NATIVE(widget)), "notify::width", on_resized, widget);

    gboolean known;
    int x;
    int y;
    g_settings_get(DP_WINDOW(widget)->workspace->settings, "window-position", "m(ii)", &known, &x,
                   &y);
    if (known)
        dp_platform_set_position(GTK_WINDOW(widget), x, y);
}

static gboolean close_request(GtkWindow *window)
{
    GSettings *settings = DP_WINDOW(window)->workspace->settings;
    dp_systems_flush(DP_WINDOW(window)->systems);

    int width;
    int height;
    gtk_window_get_default_size(window, &width, &height);
    g_settings_set(settings, "window-size", "(ii)", width, height);
    g_settings_set_boolean(settings, "window-maximized", gtk_window_is_maximized(window));

    int x;
    int y;
    if (!gtk_window_is_maximized(window) && dp_platform_get_position(window, &x, &y))
        g_settings_set(settings, "window-position", "m(ii)", TRUE, x, y);
    return GTK_WINDOW_CLASS(dp_window_parent_class)->close_request(window);
}

static void finalize(GObject *object)
{
    DpWindow *self = DP_WINDOW(object);
    g_clear_weak_pointer(&self->tour);
    g_object_unref(self->atlas_actions);
    g_object_unref(self->export_actions);
    g_object_unref(self->systems);
    g_object_unref(self->workspace);
    G_OBJECT_CLASS(dp_window_parent_class)->finalize(object);
}

static void dp_window_class_init(DpWindowClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->finalize = finalize;
    GTK_WINDOW_CLASS(klass)->close_request = close_request;
    widget_class->realize = realize;
    dp_accessibility_install();
    dp_click_guard_install();
    dp_popover_guard_install();
    dp_platform_mark_opaque_windows();
    /* For widgets that have no notifier. */
    gtk_widget_class_install_action(widget_class, "window.notify", "s", notify);
    gtk_widget_class_add_binding(widget_class, GDK_KEY_Escape, 0, on_escape, NULL);

    g_type_ensure(DP_TYPE_TOAST);
    gtk_widget_class_set_template_from_resource(widget_class, RESOURCE_PATH "/ui/window.ui");
    gtk_widget_class_bind_template_child(widget_class, DpWindow, system);
    gtk_widget_class_bind_template_child(widget_class, DpWindow, header);
    gtk_widget_class_bind_template_child(widget_class, DpWindow, pages);
    gtk_widget_class_bind_template_child(widget_class, DpWindow, switcher);
    gtk_widget_class_bind_template_child(widget_class, DpWindow, atlas);
    gtk_widget_class_bind_template_child(widget_class, DpWindow, toast);
}

static void dp_window_init(DpWindow *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}

GtkWindow *dp_window_new(GtkApplication *application, DpWorkspace *workspace)
{
    DpWindow *self = g_object_new(DP_TYPE_WINDOW, "application", application, NULL);
    self->workspace = g_object_ref(workspace);
    self->systems = dp_systems_new(workspace->selection, workspace->settings, workspace->notifier);
    dp_workspace_add_actions(workspace, G_ACTION_MAP(self));
    dp_systems_add_actions(self->systems, G_ACTION_MAP(self));
    dp_shortcuts_add(GTK_WINDOW(self));
    dp_number_entries_watch_clicks(GTK_WINDOW(self));

    GtkWidget *explorer = dp_explorer_new(workspace);
    gtk_box_append(self->pages, explorer);
    dp_explorer_join_window(DP_EXPLORER(explorer), self->switcher);
    gtk_box_append(self->pages, dp_simple_page_new(dp_systems_get_simple(self->systems),
                                                   workspace->settings, workspace->notifier));
    gtk_box_append(self->pages, dp_spherical_page_new(dp_systems_get_spherical(self->systems),
                                                      workspace->settings, workspace->notifier));

    GtkApplicationWindow *window = GTK_APPLICATION_WINDOW(self);
    adw_bin_set_child(self->atlas, dp_atlas_button_new(GTK_WINDOW(self), workspace->autosave));
    gtk_box_insert_child_after(GTK_BOX(gtk_widget_get_parent(self->header)),
                               dp_atlas_banner_new(workspace->autosave), self->header);
    self->atlas_actions = dp_atlas_actions_new(window, workspace);
    DpExportScope scope = {GTK_WINDOW(self), workspace, self->systems};
    self->export_actions = dp_export_actions_new(&scope);
    dp_film_dialog_add_action(&scope);
    g_action_map_add_action_entries(G_ACTION_MAP(application), &(GActionEntry){"tour", open_tour},
                                    1, self);

    dp_observe(workspace->notifier, "message", dp_toast_show, self->toast);
    dp_observe(self->systems, "edited", on_history_changed, self);
    dp_observe(self->systems, "switched", show_system, self);
    restore_size(self);
    show_system(self);
    return GTK_WINDOW(self);
}
