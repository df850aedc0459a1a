#include "app/ui/explorer/explorer.h"
#include "app/state/actions.h"
#include "app/state/signals.h"
#include "app/ui/analysis/analysis-panel.h"
#include "app/ui/analysis/orbits-view.h"
#include "app/ui/explorer/pages.h"
#include "app/ui/map/energy-bar.h"
#include "app/ui/map/map-list.h"
#include "app/ui/map/map-view.h"
#include "app/ui/map/trajectory-list.h"
#include "app/ui/measurement/measurement-view.h"
#include "app/ui/pendulum/mechanism-view.h"
#include "app/ui/pendulum/pendulum-view.h"
#include "app/ui/pendulum/readout.h"
#include "app/ui/pendulum/transport.h"
#include "app/ui/plot/graph-pane.h"
#include "app/ui/setup/setup-pages.h"
#include "app/ui/views/butterfly-view.h"
#include "app/ui/views/fractal-view.h"
#include "app/ui/views/phase-view.h"
#include "app/ui/views/shell-view.h"
#include "app/ui/widgets/enlarge-button.h"
#include "app/ui/widgets/split.h"
#include "app/ui/widgets/ticker.h"

#include <glib/gi18n.h>

/* A new view needs a row here, and its name in the schema's key "view". */
static const DpPage VIEWS[] = {
    {{"map", N_("Map"), N_("Poincaré Map (Alt+1)"), "dp-map-symbolic"}, dp_map_view_new},
    {{"shell", N_("Shell"), N_("Energy Shell: the Map in 3D (Alt+2)"), "dp-shell-symbolic"},
     dp_shell_view_new},
    {{"phase", N_("Phase"), N_("Phase Space and Time Plots (Alt+3)"), "dp-phase-symbolic"},
     dp_phase_view_new},
    {{"butterfly", N_("Butterfly"), N_("Butterfly Effect: Many Pendulums at Once (Alt+4)"),
      "dp-butterfly-symbolic"},
     dp_butterfly_view_new},
    {{"fractal", N_("Fractal"), N_("Fractal of Releases: Every Starting Pose (Alt+5)"),
      "dp-fractal-symbolic"},
     dp_fractal_view_new},
    {{"orbits", N_("Orbits"), N_("Periodic Orbits Against Energy (Alt+6)"), "dp-orbits-symbolic"},
     dp_orbits_view_new},
    {{"measurement", N_("Measurement"), N_("A Real Pendulum and Its Model (Alt+7)"),
      "dp-measurement-symbolic"},
     dp_measurement_view_new},
};

#define ANALYSIS_PAGE "analysis"

static const DpPage PANEL_PAGES[] = {
    {DP_SETUP_PAGE_INFO, dp_double_setup_new},
    {{"maps", N_("_Maps"), N_("Maps That Hold Trajectories (Alt+M)"), "dp-maps-symbolic"},
     dp_map_list_new},
    {{ANALYSIS_PAGE, N_("_Analysis"), N_("Periodic Orbits and Chaos (F9)"), "dp-analysis-symbolic"},
     dp_analysis_panel_new},
};

struct _DpExplorer {
    AdwBin parent_instance;
    DpWorkspace *workspace;
    GActionMap *actions;
    gboolean has_unseen_results;

    AdwViewStack *views;
    GtkEventControllerMotion *pointer; /* over the views */
    GtkWidget *notice, *prompt, *show_results, *pendulum_pane;
    GtkBox *page_buttons;
    DpSplit *side_split, *pendulum_split, *list_split;
    AdwBin *panel, *energy_bar, *pendulum, *readout, *mechanism, *trajectories;
    AdwBin *transport, *bar_transport, *mechanism_transport;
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

static gboolean panel_shows(DpExplorer *self, const char *page)
{
    g_autofree char *name = g_settings_get_string(self->workspace->settings, DP_SIDE_PANEL_KEY);
    return g_str_equal(name, page);
}

static void update_notice(DpExplorer *self)
{
    gboolean aiming = dp_orbit_finder_get_awaiting_click(self->workspace->orbit_finder);
    gboolean open = panel_shows(self, ANALYSIS_PAGE);
    self->has_unseen_results &= !open && !aiming;
    gtk_widget_set_visible(self->prompt, aiming);
    gtk_widget_set_visible(self->show_results, !aiming);
    gtk_widget_set_can_target(self->notice, !aiming);
    gtk_widget_set_visible(self->notice, !open && (aiming || self->has_unseen_results));
}

static void forget_results(DpExplorer *self)
{
    self->has_unseen_results = FALSE;
    update_notice(self);
}

/* Opening the panel narrows the view, which must not happen while the user aims at it. */
static void present_analysis(DpExplorer *self)
{
    gboolean awaits_click = dp_orbit_finder_get_awaiting_click(self->workspace->orbit_finder);
    if (awaits_click) { /* which only the map takes */
        adw_view_stack_set_visible_child_name(self->views, "map");
        uncover_views(self);
    }
    gboolean aiming = awaits_click || gtk_event_controller_motion_contains_pointer(self->pointer);
    if (aiming && panel_shows(self, ""))
        self->has_unseen_results = TRUE;
    else
        g_settings_set_string(self->workspace->settings, DP_SIDE_PANEL_KEY, ANALYSIS_PAGE);
    update_notice(self);
}

/* An enlarged view hides the pendulum's transport, and has one of its own. */
static void place_transport(DpExplorer *self)
{
    gtk_widget_set_visible(GTK_WIDGET(self->bar_transport),
                           !gtk_widget_get_visible(GTK_WIDGET(self->pendulum_split)));
    gtk_widget_set_visible(GTK_WIDGET(self->mechanism_transport),
                           !gtk_widget_get_visible(self->pendulum_pane));
}

static void add_view_shortcuts(DpExplorer *self)
{
    GtkEventController *keys = gtk_shortcut_controller_new();
    gtk_shortcut_controller_set_scope(GTK_SHORTCUT_CONTROLLER(keys), GTK_SHORTCUT_SCOPE_GLOBAL);
    for (guint i = 0; i < G_N_ELEMENTS(VIEWS); i++) {
        gtk_shortcut_controller_add_shortcut(
            GTK_SHORTCUT_CONTROLLER(keys),
            gtk_shortcut_new_with_arguments(gtk_keyval_trigger_new(GDK_KEY_1 + i, GDK_ALT_MASK),
                                            gtk_named_action_new("win.view"), "s",
                                            VIEWS[i].info.name));
    }
    gtk_widget_add_controller(GTK_WIDGET(self->views), keys);
}

static void finalize(GObject *object)
{
    g_clear_object(&DP_EXPLORER(object)->actions);
    g_object_unref(DP_EXPLORER(object)->workspace);
    G_OBJECT_CLASS(dp_explorer_parent_class)->finalize(object);
}

static void dp_explorer_class_init(DpExplorerClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->finalize = finalize;
    gtk_widget_class_install_action(widget_class, "explorer.show-chaos", NULL, show_chaos);

    g_type_ensure(DP_TYPE_ENLARGE_BUTTON);
    g_type_ensure(DP_TYPE_GRAPH_PANE);
    g_type_ensure(DP_TYPE_SPLIT);
    gtk_widget_class_set_template_from_resource(widget_class, RESOURCE_PATH "/ui/explorer.ui");
    gtk_widget_class_bind_template_child(widget_class, DpExplorer, views);
    gtk_widget_class_bind_template_child(widget_class, DpExplorer, pointer);
    gtk_widget_class_bind_template_child(widget_class, DpExplorer, notice);
    gtk_widget_class_bind_template_child(widget_class, DpExplorer, prompt);
    gtk_widget_class_bind_template_child(widget_class, DpExplorer, show_results);
    gtk_widget_class_bind_template_child(widget_class, DpExplorer, pendulum_pane);
    gtk_widget_class_bind_template_child(widget_class, DpExplorer, page_buttons);
    gtk_widget_class_bind_template_child(widget_class, DpExplorer, transport);
    gtk_widget_class_bind_template_child(widget_class, DpExplorer, bar_transport);
    gtk_widget_class_bind_template_child(widget_class, DpExplorer, mechanism_transport);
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

static void add_panel(DpExplorer *self, DpWorkspace *workspace)
{
    GtkWidget *panel = dp_side_panel_new(workspace->settings, self->page_buttons);
    adw_bin_set_child(self->panel, panel);
    for (guint i = 0; i < G_N_ELEMENTS(PANEL_PAGES); i++)
        dp_side_panel_add(DP_SIDE_PANEL(panel), &PANEL_PAGES[i].info,
                          dp_page_new_lazy(&PANEL_PAGES[i], workspace));

    for (guint i = 0; i < workspace->analyses->len; i++)
        dp_observe(g_ptr_array_index(workspace->analyses, i), "present", present_analysis, self);
    dp_observe(workspace->orbit_finder, "changed", update_notice, self);
    dp_observe(workspace->settings, "changed::" DP_SIDE_PANEL_KEY, update_notice, self);
    dp_observe(workspace->selection, "notify::map", forget_results, self);
    dp_observe(self->views, "notify::visible-child", forget_results, self);
}

static void add_pendulums(DpExplorer *self, DpPlayer *player, GSettings *settings)
{
    adw_bin_set_child(self->pendulum, dp_pendulum_view_new(player, settings));
    adw_bin_set_child(self->readout, dp_readout_new(player, settings));
    adw_bin_set_child(self->mechanism, dp_mechanism_view_new(player, settings));
    adw_bin_set_child(self->transport, dp_transport_new(player));
    adw_bin_set_child(self->bar_transport, dp_transport_new(player));
    adw_bin_set_child(self->mechanism_transport, dp_transport_new(player));
    dp_observe(self->pendulum_split, "notify::visible", place_transport, self);
    dp_observe(self->pendulum_pane, "notify::visible", place_transport, self);
    dp_ticker_attach(GTK_WIDGET(self), player);
}

/* Until the user moves a divider, it stands where the template puts it. */
static void remember_split(DpSplit *split, GSettings *settings, const char *key)
{
    g_autoptr(GVariant) chosen = g_settings_get_user_value(settings, key);
    if (!chosen) {
        double share;
        g_object_get(split, "share", &share, NULL);
        g_settings_set_double(settings, key, share);
    }
    g_settings_bind(settings, key, split, "share", G_SETTINGS_BIND_DEFAULT);
}

GtkWidget *dp_explorer_new(DpWorkspace *workspace)
{
    DpExplorer *self = g_object_new(DP_TYPE_EXPLORER, NULL);
    self->workspace = g_object_ref(workspace);

    dp_pages_fill(self->views, VIEWS, G_N_ELEMENTS(VIEWS), workspace);
    add_view_shortcuts(self);
    dp_observe(self->views, "notify::visible-child", uncover_views, self);
    add_panel(self, workspace);
    adw_bin_set_child(self->energy_bar, dp_energy_bar_new(workspace));
    add_pendulums(self, dp_selection_get_player(workspace->selection), workspace->settings);
    adw_bin_set_child(
        self->trajectories,
        dp_trajectory_list_new(workspace->selection, workspace->settings, workspace->notifier));

    remember_split(self->side_split, workspace->settings, "side-split");
    remember_split(self->pendulum_split, workspace->settings, "pendulum-split");
    remember_split(self->list_split, workspace->settings, "list-split");
    return GTK_WIDGET(self);
}

static void show_analysis(GSimpleAction *action, GVariant *state, gpointer explorer)
{
    DpExplorer *self = explorer;
    if (g_variant_get_boolean(state) != panel_shows(self, ANALYSIS_PAGE))
        g_settings_set_string(self->workspace->settings, DP_SIDE_PANEL_KEY,
                              g_variant_get_boolean(state) ? ANALYSIS_PAGE : "");
}

static void update_actions(DpExplorer *self)
{
    dp_action_enable(self->actions, "analysis-panel",
                     dp_selection_get_active(self->workspace->selection));
    dp_action_set_checked(self->actions, "analysis-panel", panel_shows(self, ANALYSIS_PAGE));
}

void dp_explorer_join_window(DpExplorer *self, AdwViewSwitcher *switcher)
{
    adw_view_switcher_set_stack(switcher, self->views);
    dp_pages_label_switcher(switcher, VIEWS, G_N_ELEMENTS(VIEWS));

    g_autoptr(GSettings) settings = g_settings_get_child(self->workspace->settings, "views");
    g_settings_bind(settings, "view", self->views, "visible-child-name", G_SETTINGS_BIND_DEFAULT);
    g_autoptr(GAction) view = g_settings_create_action(settings, "view");
    GActionMap *window = G_ACTION_MAP(gtk_widget_get_root(GTK_WIDGET(self)));
    g_action_map_add_action(window, view);
    dp_measurement_add_actions(self->workspace->measurement, GTK_APPLICATION_WINDOW(window));

    static const GActionEntry entry = {"analysis-panel", .state = "false",
                                       .change_state = show_analysis};
    self->actions = dp_actions_new(window, &entry, 1, self);
    dp_observe(self->workspace->settings, "changed::" DP_SIDE_PANEL_KEY, update_actions, self);
    dp_observe(self->workspace->selection, "notify::active", update_actions, self);
    update_actions(self);
}
