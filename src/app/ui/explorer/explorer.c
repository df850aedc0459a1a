#include "app/ui/explorer/explorer.h"
#include "app/state/signals.h"
#include "app/ui/explorer/pages.h"
#include "app/ui/map/energy-bar.h"
#include "app/ui/map/trajectory-list.h"
#include "app/ui/pendulum/mechanism-view.h"
#include "app/ui/pendulum/pendulum-view.h"
#include "app/ui/pendulum/readout.h"
#include "app/ui/widgets/enlarge-button.h"
#include "app/ui/widgets/split.h"
#include "app/ui/widgets/ticker.h"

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

static void realize(GtkWidget *widget)
{
    GTK_WIDGET_CLASS(dp_explorer_parent_class)->realize(widget);
    dp_pages_join_window(DP_EXPLORER(widget)->views, GTK_WIDGET(gtk_widget_get_root(widget)));
}

static void finalize(GObject *object)
{
    g_object_unref(DP_EXPLORER(object)->workspace);
    G_OBJECT_CLASS(dp_explorer_parent_class)->finalize(object);
}

static void dp_explorer_class_init(DpExplorerClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->finalize = finalize;
    widget_class->realize = realize;
    gtk_widget_class_install_action(widget_class, "explorer.show-chaos", NULL, show_chaos);

    g_type_ensure(DP_TYPE_ENLARGE_BUTTON);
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

    dp_pages_fill(self->views, workspace);
    dp_observe(self->views, "notify::visible-child", uncover_views, self);
    adw_bin_set_child(self->energy_bar, dp_energy_bar_new(workspace));
    adw_bin_set_child(self->pendulum,
                      dp_pendulum_view_new(workspace->selection, workspace->settings));
    adw_bin_set_child(self->readout,
                      dp_readout_new(dp_selection_get_playback(workspace->selection)));
    adw_bin_set_child(self->mechanism,
                      dp_mechanism_view_new(workspace->selection, workspace->settings));
    adw_bin_set_child(
        self->trajectories,
        dp_trajectory_list_new(workspace->selection, workspace->settings, workspace->notifier));

    GSettings *settings = workspace->settings;
    g_settings_bind(settings, "side-split", self->side_split, "share", G_SETTINGS_BIND_DEFAULT);
    g_settings_bind(settings, "pendulum-split", self->pendulum_split, "share",
                    G_SETTINGS_BIND_DEFAULT);
    g_settings_bind(settings, "list-split", self->list_split, "share", G_SETTINGS_BIND_DEFAULT);

    dp_ticker_attach(GTK_WIDGET(self), DP_PLAYER(dp_selection_get_playback(workspace->selection)));
    return GTK_WIDGET(self);
}

AdwBin *dp_explorer_get_panel(DpExplorer *self)
{
    return self->panel;
}

AdwViewStack *dp_explorer_get_views(DpExplorer *self)
{
    return self->views;
}
