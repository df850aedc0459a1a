#include "app/ui/explorer/explorer.h"
#include "app/state/signals.h"
#include "app/ui/analysis/analysis-panel.h"
#include "app/ui/explorer/pages.h"
#include "app/ui/map/energy-bar.h"
#include "app/ui/map/map-view.h"
#include "app/ui/map/trajectory-list.h"
#include "app/ui/pendulum/mechanism-view.h"
#include "app/ui/pendulum/pendulum-view.h"
#include "app/ui/pendulum/readout.h"
#include "app/ui/plot/graph-pane.h"
#include "app/ui/views/butterfly-view.h"
#include "app/ui/views/phase-view.h"
#include "app/ui/views/shell-view.h"
#include "app/ui/widgets/enlarge-button.h"
#include "app/ui/widgets/split.h"
#include "app/ui/widgets/ticker.h"

#include <glib/gi18n.h>

/* A new view needs a row here, and its name in the schema's key "view". */
static const DpPage VIEWS[] = {
    {"map", N_("Map"), N_("Poincaré Map (Alt+1)"), "dp-map-symbolic", dp_map_view_new},
    {"shell", N_("Shell"), N_("Energy Shell: the Map in 3D (Alt+2)"), "dp-shell-symbolic",
     dp_shell_view_new},
    {"phase", N_("Phase"), N_("Phase Space and Time Plots (Alt+3)"), "dp-phase-symbolic",
     dp_phase_view_new},
    {"butterfly", N_("Butterfly"), N_("Butterfly Effect: Many Pendulums at Once (Alt+4)"),
     "dp-butterfly-symbolic", dp_butterfly_view_new},
};

struct _DpExplorer {
    AdwBin parent_instance;
    DpWorkspace *workspace;

    AdwViewStack *views;
    DpSplit *side_split, *pendulum_split, *list_split;
    AdwBin *panel, *energy_bar, *pendulum, *readout, *mechanism, *trajectories;
    DpEnlargeButton *enlarge_pendulum, *enlarge_mechanism;
};

G_DEFINE_FINAL_TYPE(DpExplorer, dp_explorer, ADW_TYPE_BIN)

/* Both rods at rest, 120° from hanging: in the sea of the default pendulum, at E = 4.5. */
static void show_chaos(GtkWidget *widget, const char *action, GVariant *parameter)
{
    DpWorkspace *workspace = DP_EXPLORER(widget)->workspace;
    PendulumState pose = {.theta1 = 2 * G_PI / 3, .theta2 = 2 * G_PI / 3};
    g_autoptr(GError) error = NULL;
    if (!dp_selection_set_pose(workspace->selection, &pose, &error)) {
        dp_notify(workspace->notifier, "%s", error->message);
        return;
    }
    dp_selection_toggle(workspace->selection);
    if (dp_selection_get_trajectory(workspace->selection))
        dp_document_compute_more(workspace->document,
                                 dp_selection_get_trajectory(workspace->selection));
}

static void uncover_views(DpExplorer *self)
{
    dp_enlarge_button_restore(self->enlarge_pendulum);
    dp_enlarge_button_restore(self->enlarge_mechanism);
}

static void show_panel(DpExplorer *self)
{
    gtk_widget_set_visible(GTK_WIDGET(self->panel), TRUE);
}

static void add_view_shortcuts(DpExplorer *self)
{
    GtkEventController *keys = gtk_shortcut_controller_new();
    gtk_shortcut_controller_set_scope(GTK_SHORTCUT_CONTROLLER(keys), GTK_SHORTCUT_SCOPE_GLOBAL);
    for (guint i = 0; i < G_N_ELEMENTS(VIEWS); i++) {
        gtk_shortcut_controller_add_shortcut(
            GTK_SHORTCUT_CONTROLLER(keys),
            gtk_shortcut_new_with_arguments(gtk_keyval_trigger_new(GDK_KEY_1 + i, GDK_ALT_MASK),
                                            gtk_named_action_new("win.view"), "s", VIEWS[i].name));
    }
    gtk_widget_add_controller(GTK_WIDGET(self->views), keys);
}

/* The action that shows the panel keeps its bin alive for longer than the window. */
static void dispose(GObject *object)
{
    AdwBin *panel = g_steal_pointer(&DP_EXPLORER(object)->panel);
    if (panel)
        adw_bin_set_child(panel, NULL);
    G_OBJECT_CLASS(dp_explorer_parent_class)->dispose(object);
}

static void finalize(GObject *object)
{
    g_object_unref(DP_EXPLORER(object)->workspace);
    G_OBJECT_CLASS(dp_explorer_parent_class)->finalize(object);
}

static void dp_explorer_class_init(DpExplorerClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = dispose;
    G_OBJECT_CLASS(klass)->finalize = finalize;
    gtk_widget_class_install_action(widget_class, "explorer.show-chaos", NULL, show_chaos);

    g_type_ensure(DP_TYPE_ENLARGE_BUTTON);
    g_type_ensure(DP_TYPE_GRAPH_PANE);
    g_type_ensure(DP_TYPE_SPLIT);
    gtk_widget_class_set_template_from_resource(widget_class, RESOURCE_PATH "/ui/explorer.ui");
    gtk_widget_class_bind_template_child(widget_class, DpExplorer, views);
    gtk_widget_class_bind_template_child(widget_class, DpExplorer, side_split);
    gtk_widget_class_bind_template_child(widget_class, DpExplorer, pendulum_split);
    gtk_widget_class_bind_template_child(widget_class, DpExplorer, list_split);
    gtk_widget_class_bind_template_child(widget_class, DpExplorer, panel);
    gtk_widget_class_bind_template_child(widget_class, DpExplorer, energy_bar);
    gtk_widget_class_bind_template_child(widget_class, DpExplorer, pendulum);
    gtk_widget_class_bind_template_child(widget_class, DpExplorer, readout);
    gtk_widget_class_bind_template_child(widget_class, DpExplorer, mechanism);
    gtk_widget_class_bind_template_child(widget_class, DpExplorer, trajectories);
    gtk_widget_class_bind_template_child(widget_class, DpExplorer, enlarge_pendulum);
    gtk_widget_class_bind_template_child(widget_class, DpExplorer, enlarge_mechanism);
}

static void dp_explorer_init(DpExplorer *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}

GtkWidget *dp_explorer_new(DpWorkspace *workspace)
{
    DpExplorer *self = g_object_new(DP_TYPE_EXPLORER, NULL);
    self->workspace = g_object_ref(workspace);

    dp_pages_fill(self->views, VIEWS, G_N_ELEMENTS(VIEWS), workspace);
    add_view_shortcuts(self);
    adw_bin_set_child(self->panel, dp_analysis_panel_new(workspace));
    for (guint i = 0; i < workspace->analyses->len; i++)
        dp_observe(g_ptr_array_index(workspace->analyses, i), "present", show_panel, self);
    dp_observe(self->views, "notify::visible-child", uncover_views, self);
    adw_bin_set_child(self->energy_bar, dp_energy_bar_new(workspace));
    adw_bin_set_child(
        self->pendulum,
        dp_pendulum_view_new(dp_selection_get_player(workspace->selection), workspace->settings));
    adw_bin_set_child(self->readout, dp_readout_new(dp_selection_get_player(workspace->selection)));
    adw_bin_set_child(
        self->mechanism,
        dp_mechanism_view_new(dp_selection_get_player(workspace->selection), workspace->settings));
    adw_bin_set_child(
        self->trajectories,
        dp_trajectory_list_new(workspace->selection, workspace->settings, workspace->notifier));

    GSettings *settings = workspace->settings;
    g_settings_bind(settings, "side-split", self->side_split, "share", G_SETTINGS_BIND_DEFAULT);
    g_settings_bind(settings, "pendulum-split", self->pendulum_split, "share",
                    G_SETTINGS_BIND_DEFAULT);
    g_settings_bind(settings, "list-split", self->list_split, "share", G_SETTINGS_BIND_DEFAULT);

    dp_ticker_attach(GTK_WIDGET(self), dp_selection_get_player(workspace->selection));
    return GTK_WIDGET(self);
}

/* The action of a property cannot be disabled, only removed. */
static void update_actions(DpExplorer *self)
{
    GActionMap *window = G_ACTION_MAP(gtk_widget_get_root(GTK_WIDGET(self)));
    if (dp_selection_get_active(self->workspace->selection)) {
        g_autoptr(GPropertyAction) toggle =
            g_property_action_new("analysis-panel", self->panel, "visible");
        g_action_map_add_action(window, G_ACTION(toggle));
    } else {
        g_action_map_remove_action(window, "analysis-panel");
    }
}

void dp_explorer_join_window(DpExplorer *self, AdwViewSwitcher *switcher)
{
    adw_view_switcher_set_stack(switcher, self->views);
    dp_pages_label_switcher(switcher, VIEWS, G_N_ELEMENTS(VIEWS));

    g_autoptr(GSettings) settings = g_settings_get_child(self->workspace->settings, "views");
    g_settings_bind(settings, "view", self->views, "visible-child-name", G_SETTINGS_BIND_DEFAULT);
    g_autoptr(GAction) view = g_settings_create_action(settings, "view");
    g_action_map_add_action(G_ACTION_MAP(gtk_widget_get_root(GTK_WIDGET(self))), view);
    dp_observe(self->workspace->selection, "notify::active", update_actions, self);
    update_actions(self);
}
