#include "app/ui/export/export-actions.h"
#include "app/state/actions.h"
#include "app/state/signals.h"
#include "app/ui/export/command-line.h"
#include "app/ui/export/figure-dialog.h"
#include "app/ui/export/map-export.h"
#include "app/ui/widgets/file-dialog.h"
#include "store/tables/table.h"

#include <glib/gi18n.h>

struct _DpExportActions {
    GObject parent_instance;
    GtkWindow *window;
    DpWorkspace *workspace;
    GActionMap *group;
};

G_DEFINE_FINAL_TYPE(DpExportActions, dp_export_actions, G_TYPE_OBJECT)

static void export_figure(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    DpExportActions *self = data;
    if (dp_export_is_ready(self->workspace))
        dp_figure_dialog_show(self->window, self->workspace);
}

static void copy_picture(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    DpExportActions *self = data;
    dp_export_to_clipboard(self->workspace);
}

static void save_points(gpointer self, const char *path)
{
    DpWorkspace *workspace = DP_EXPORT_ACTIONS(self)->workspace;
    g_autoptr(GSettings) settings = dp_export_open_settings(workspace);
    if (table_accepts_path(path))
        g_settings_set_boolean(settings, "points-as-npy", g_str_has_suffix(path, ".npy"));
    dp_export_points(workspace, path);
}

static gboolean shows_points(DpMap *map)
{
    for (guint i = 0; i < dp_map_get_size(map); i++) {
        DpTrajectory *trajectory = dp_map_get(map, i);
        if (dp_map_shows(map, trajectory) && dp_trajectory_get_count(trajectory) > 0)
            return TRUE;
    }
    return FALSE;
}

static void export_points(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    DpExportActions *self = data;
    DpWorkspace *workspace = self->workspace;
    if (!dp_export_is_ready(workspace))
        return;
    if (!shows_points(dp_selection_get_map(workspace->selection))) {
        dp_notify(workspace->notifier,
                  _("There is nothing to export: no visible trajectory has points"));
        return;
    }
    g_autoptr(GSettings) settings = dp_export_open_settings(workspace);
    gboolean npy = g_settings_get_boolean(settings, "points-as-npy");
    const char *extension = npy ? "npy" : "csv";
    g_autofree char *name = dp_export_suggest_name(workspace, extension);
    DpFileRequest request = {DP_FILE_SAVE, _("Export Points as .csv or .npy"),
                             name,         npy ? _("NumPy Arrays") : _("CSV Tables"),
                             extension,    self->window};
    dp_file_dialog_show(self, &request, save_points);
}

static void copy_command(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    DpExportActions *self = data;
    DpWorkspace *workspace = self->workspace;
    DpTrajectory *trajectory = dp_selection_get_trajectory(workspace->selection);
    g_autofree char *command = dp_section_command(dp_trajectory_get_motion(trajectory),
                                                  dp_trajectory_get_length(trajectory));
    gdk_clipboard_set_text(gtk_widget_get_clipboard(GTK_WIDGET(self->window)), command);
    dp_notify(workspace->notifier,
              dp_trajectory_is_imported(trajectory)
                  ? _("Copied the command that recomputes “%s” from its start. Its points "
                      "will differ from the imported ones.")
                  : _("Copied the command that computes “%s”"),
              dp_trajectory_get_name(trajectory));
}

static void update_enabled(DpExportActions *self)
{
    gboolean active = dp_selection_get_active(self->workspace->selection);
    dp_action_enable(self->group, "export-figure", active);
    dp_action_enable(self->group, "export-points", active);
    dp_action_enable(self->group, "copy-picture", active);
    dp_action_enable(self->group, "copy-command",
                     active && dp_selection_get_trajectory(self->workspace->selection));
}

static void finalize(GObject *object)
{
    g_object_unref(DP_EXPORT_ACTIONS(object)->group);
    G_OBJECT_CLASS(dp_export_actions_parent_class)->finalize(object);
}

static void dp_export_actions_class_init(DpExportActionsClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
}

static void dp_export_actions_init(DpExportActions *self)
{
}

DpExportActions *dp_export_actions_new(GtkApplicationWindow *window, DpWorkspace *workspace)
{
    static const GActionEntry entries[] = {
        {"export-figure", export_figure},
        {"export-points", export_points},
        {"copy-picture", copy_picture},
        {"copy-command", copy_command},
    };
    DpExportActions *self = g_object_new(DP_TYPE_EXPORT_ACTIONS, NULL);
    self->window = GTK_WINDOW(window);
    self->workspace = workspace;
    self->group = dp_actions_new(G_ACTION_MAP(window), entries, G_N_ELEMENTS(entries), self);
    dp_observe(workspace->selection, "notify", update_enabled, self);
    update_enabled(self);
    return self;
}
