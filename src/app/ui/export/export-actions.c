#include "app/ui/export/export-actions.h"
#include "app/state/actions.h"
#include "app/state/signals.h"
#include "app/ui/export/export-job.h"
#include "app/ui/export/figure-dialog.h"
#include "app/ui/export/figure-export.h"
#include "app/ui/export/points-export.h"
#include "app/ui/export/section-command.h"
#include "app/ui/widgets/file-dialog.h"
#include "store/tables/table.h"

#include <glib/gi18n.h>

static const char WORKSPACE_KEY[] = "dp-export-workspace";

static DpWorkspace *workspace_of(gpointer window)
{
    return g_object_get_data(window, WORKSPACE_KEY);
}

static void export_figure(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    if (dp_map_require_points(dp_selection_get_map(workspace_of(window)->selection),
                              workspace_of(window)->notifier))
        dp_figure_dialog_show(window, workspace_of(window));
}

static void copy_picture(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    dp_figure_copy(workspace_of(window));
}

static void save_points(gpointer window, const char *path)
{
    DpWorkspace *workspace = workspace_of(window);
    g_autoptr(GSettings) settings = dp_export_open_settings(workspace);
    if (table_accepts_path(path))
        g_settings_set_boolean(settings, "points-as-npy", g_str_has_suffix(path, ".npy"));
    dp_points_save(workspace, path);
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

static void export_points(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    DpWorkspace *workspace = workspace_of(window);
    if (!dp_map_require_points(dp_selection_get_map(workspace->selection), workspace->notifier))
        return;
    if (!shows_points(dp_selection_get_map(workspace->selection))) {
        dp_notify(workspace->notifier,
                  _("There is nothing to export: no trajectory on show has points"));
        return;
    }
    g_autoptr(GSettings) settings = dp_export_open_settings(workspace);
    gboolean npy = g_settings_get_boolean(settings, "points-as-npy");
    const char *extension = npy ? "npy" : "csv";
    g_autofree char *name = dp_export_suggest_name(workspace, extension);
    DpFileRequest request = {DP_FILE_SAVE, _("Export Points as .csv or .npy"), name,
                             npy ? _("NumPy Arrays") : _("CSV Tables"), extension};
    dp_file_dialog_show(window, &request, save_points);
}

static void copy_command(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    DpWorkspace *workspace = workspace_of(window);
    DpTrajectory *trajectory = dp_selection_get_trajectory(workspace->selection);
    g_autofree char *command = dp_section_command(dp_trajectory_get_data(trajectory),
                                                  dp_trajectory_get_length(trajectory));
    gdk_clipboard_set_text(gtk_widget_get_clipboard(window), command);
    dp_notify(workspace->notifier,
              dp_trajectory_is_imported(trajectory)
                  ? _("Copied the command that recomputes “%s” from its start. Its points "
                      "will differ from the imported ones.")
                  : _("Copied the command that computes “%s”"),
              dp_trajectory_get_name(trajectory));
}

static void update_enabled(GActionMap *window)
{
    gboolean active = dp_selection_get_active(workspace_of(window)->selection);
    dp_action_enable(window, "export-figure", active);
    dp_action_enable(window, "export-points", active);
    dp_action_enable(window, "copy-picture", active);
    dp_action_enable(window, "copy-command",
                     active && dp_selection_get_trajectory(workspace_of(window)->selection));
}

void dp_export_actions_add(GtkApplicationWindow *window, DpWorkspace *workspace)
{
    static const GActionEntry entries[] = {
        {"export-figure", export_figure},
        {"export-points", export_points},
        {"copy-picture", copy_picture},
        {"copy-command", copy_command},
    };
    g_object_set_data(G_OBJECT(window), WORKSPACE_KEY, workspace);
    g_action_map_add_action_entries(G_ACTION_MAP(window), entries, G_N_ELEMENTS(entries), window);
    dp_observe(workspace->selection, "notify", update_enabled, window);
    update_enabled(G_ACTION_MAP(window));
}
