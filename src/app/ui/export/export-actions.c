#include "app/ui/export/export-actions.h"
#include "app/state/actions.h"
#include "app/state/signals.h"
#include "app/ui/export/command-line.h"
#include "app/ui/export/export-dialog.h"
#include "app/ui/export/export.h"

#include <glib/gi18n.h>

struct _DpExportActions {
    GObject parent_instance;
    DpExportScope scope;
    GActionMap *group, *figure_group;
};

G_DEFINE_FINAL_TYPE(DpExportActions, dp_export_actions, G_TYPE_OBJECT)

static DpMap *get_map(DpExportActions *self)
{
    return dp_scope_get_map(&self->scope);
}

static void report(gpointer notifier, const DpExportOutcome *outcome)
{
    dp_notify(notifier, "%s", outcome->message);
}

static void start(DpExportActions *self, const DpSubject *subject, DpExportKind kind,
                  const char *path)
{
    DpExport *export = dp_export_new(&self->scope, subject);
    export->is_draft = TRUE; /* outside the dialog, a long computation could not be stopped */
    dp_export_start(export, kind, path, self->scope.workspace->notifier, report);
}

/* NULL, with a message, for a map whose points are not all there. */
static const DpSubject *get_ready_subject(DpExportActions *self)
{
    const DpSubject *subject = dp_subject_get_current(&self->scope);
    return subject != dp_subject_find("map") ||
                   dp_map_require_points(get_map(self), self->scope.workspace->notifier)
               ? subject
               : NULL;
}

static void export_figure(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    DpExportActions *self = data;
    const DpSubject *subject = get_ready_subject(self);
    if (subject)
        dp_export_dialog_show(&self->scope, subject);
}

static void export_graph(GSimpleAction *action, GVariant *id, gpointer data)
{
    DpExportActions *self = data;
    dp_export_dialog_show(&self->scope, dp_subject_find(g_variant_get_string(id, NULL)));
}

static void copy_picture(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    DpExportActions *self = data;
    const DpSubject *subject = get_ready_subject(self);
    if (!subject)
        return;
    dp_notify(self->scope.workspace->notifier, _("Drawing the picture…"));
    start(self, subject, DP_EXPORT_CLIPBOARD, NULL);
}

static void save_points(gpointer self, const char *path)
{
    dp_notify(DP_EXPORT_ACTIONS(self)->scope.workspace->notifier, _("Exporting the points…"));
    start(self, dp_subject_find("map"), DP_EXPORT_NUMBERS, path);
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
    DpNotifier *notifier = self->scope.workspace->notifier;
    if (!dp_map_require_points(get_map(self), notifier))
        return;
    g_autoptr(DpExport) export = dp_export_new(&self->scope, dp_subject_find("map"));
    if (shows_points(get_map(self)))
        dp_export_ask_for_table(export, _("Export Points as .csv or .npy"), self,
                                self->scope.window, save_points);
    else
        dp_notify(notifier, _("There is nothing to export: no visible trajectory has points"));
}

static void copy_figure_command(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    DpExportActions *self = data;
    g_autoptr(DpExport) export = dp_export_new(&self->scope, dp_subject_get_current(&self->scope));
    g_autofree char *message = dp_export_copy_command(export);
    dp_notify(self->scope.workspace->notifier, "%s", message);
}

static DpTrajectory *get_trajectory(DpExportActions *self)
{
    DpSelection *selection = self->scope.workspace->selection;
    return dp_selection_get_active(selection) ? dp_selection_get_trajectory(selection) : NULL;
}

static void copy_trajectory_command(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    DpExportActions *self = data;
    DpTrajectory *trajectory = get_trajectory(self);
    g_autofree char *command = dp_section_command(dp_trajectory_get_motion(trajectory),
                                                  dp_trajectory_get_length(trajectory));
    gdk_clipboard_set_text(gtk_widget_get_clipboard(GTK_WIDGET(self->scope.window)), command);
    dp_notify(self->scope.workspace->notifier,
              dp_trajectory_is_imported(trajectory)
                  ? _("Copied the command that recomputes “%s” from its start. Its points "
                      "will differ from the imported ones.")
                  : _("Copied the command that computes “%s”"),
              dp_trajectory_get_name(trajectory));
}

/* In the views of the selected trajectory, scripts rely on getting its command. */
static void copy_command(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    DpExportActions *self = data;
    const DpSubject *subject = dp_subject_get_current(&self->scope);
    if (get_trajectory(self) && subject->traits & (DP_SUBJECT_CROSSINGS | DP_SUBJECT_MOVES))
        copy_trajectory_command(action, parameter, self);
    else
        copy_figure_command(action, parameter, self);
}

static void update_enabled(DpExportActions *self)
{
    gboolean has_figure = dp_systems_get_current(self->scope.systems) != DP_SYSTEM_SPHERICAL;
    dp_action_enable(self->group, "export-figure", has_figure);
    dp_action_enable(self->group, "copy-picture", has_figure);
    dp_action_enable(self->group, "copy-command", has_figure);
    dp_action_enable(self->group, "export-points",
                     dp_selection_get_active(self->scope.workspace->selection));
    dp_action_enable(self->figure_group, "copy-command", has_figure);
    dp_action_enable(self->figure_group, "copy-trajectory-command", get_trajectory(self) != NULL);
}

static void finalize(GObject *object)
{
    g_object_unref(DP_EXPORT_ACTIONS(object)->group);
    g_object_unref(DP_EXPORT_ACTIONS(object)->figure_group);
    G_OBJECT_CLASS(dp_export_actions_parent_class)->finalize(object);
}

static void dp_export_actions_class_init(DpExportActionsClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
}

static void dp_export_actions_init(DpExportActions *self)
{
}

DpExportActions *dp_export_actions_new(const DpExportScope *scope)
{
    static const GActionEntry entries[] = {
        {"export-figure", export_figure},
        {"export-points", export_points},
        {"copy-picture", copy_picture},
        {"copy-command", copy_command},
    };
    static const GActionEntry figure_entries[] = {
        {"export", export_graph, "s"},
        {"copy-command", copy_figure_command},
        {"copy-trajectory-command", copy_trajectory_command},
    };
    DpExportActions *self = g_object_new(DP_TYPE_EXPORT_ACTIONS, NULL);
    self->scope = *scope;
    self->group = dp_actions_new(G_ACTION_MAP(scope->window), entries, G_N_ELEMENTS(entries), self);
    self->figure_group = G_ACTION_MAP(g_simple_action_group_new());
    g_action_map_add_action_entries(self->figure_group, figure_entries,
                                    G_N_ELEMENTS(figure_entries), self);
    gtk_widget_insert_action_group(GTK_WIDGET(scope->window), "figure",
                                   G_ACTION_GROUP(self->figure_group));
    dp_observe(scope->workspace->selection, "notify", update_enabled, self);
    dp_observe(scope->systems, "switched", update_enabled, self);
    update_enabled(self);
    return self;
}
