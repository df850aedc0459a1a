#include "app/ui/atlas/atlas-actions.h"
#include "app/state/actions.h"
#include "app/state/atlas/importer.h"
#include "app/state/signals.h"
#include "app/ui/measurement/measurement-view.h"
#include "app/ui/widgets/file-dialog.h"
#include "store/output.h"

#include <adwaita.h>
#include <glib/gi18n.h>

/* `path` may be NULL. */
typedef void LeaveFunc(DpAtlasActions *self, const char *path);

struct _DpAtlasActions {
    GObject parent_instance;
    GtkWindow *window;
    DpSelection *selection;
    DpAutosave *autosave;
    DpNotifier *notifier;
    DpImporter *importer;
    GActionMap *actions;

    /* What follows once unsaved work is saved elsewhere or discarded. */
    LeaveFunc *pending;
    char *pending_path;
    gboolean dialog_is_open, discarding;
    guint idle;
};

G_DEFINE_FINAL_TYPE(DpAtlasActions, dp_atlas_actions, G_TYPE_OBJECT)

/* Leaving work that cannot be saved */

static gboolean run_pending(gpointer data)
{
    DpAtlasActions *self = data;
    g_autofree char *path = g_steal_pointer(&self->pending_path);
    self->idle = 0;
    if (self->discarding)
        dp_autosave_discard_unsaved(self->autosave);
    self->pending(self, path);
    return G_SOURCE_REMOVE;
}

/* Not at once: the dialog that is answering must not outlive its window. */
static void schedule_pending(DpAtlasActions *self)
{
    if (!self->idle)
        self->idle = g_idle_add_full(G_PRIORITY_DEFAULT, run_pending, self, NULL);
}

static void save_elsewhere(gpointer data, const char *path)
{
    DpAtlasActions *self = data;
    dp_autosave_save_copy(self->autosave, path);
    if (dp_autosave_flush(self->autosave))
        schedule_pending(self);
}

static void on_response(DpAtlasActions *self, const char *response, GtkWindow *dialog)
{
    gtk_window_set_transient_for(dialog, NULL);
    self->dialog_is_open = FALSE;
    self->discarding = g_str_equal(response, "discard");
    if (self->discarding) {
        schedule_pending(self);
    } else if (g_str_equal(response, "save")) {
        DpFileRequest request = {
            DP_FILE_SAVE, _("Save Elsewhere"), _("Rescued.atlas"), _("Atlases"),
            "atlas",      self->window};
        dp_file_dialog_show(self, &request, save_elsewhere);
    }
}

static void show_unsaved_dialog(DpAtlasActions *self)
{
    AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG(adw_message_dialog_new(
        self->window, _("Some Work Is Not Saved"), dp_autosave_get_save_error(self->autosave)));
    adw_message_dialog_add_responses(dialog, "cancel", _("_Cancel"), "discard", _("_Discard"),
                                     "save", _("_Save Elsewhere…"), NULL);
    adw_message_dialog_set_response_appearance(dialog, "discard", ADW_RESPONSE_DESTRUCTIVE);
    adw_message_dialog_set_response_appearance(dialog, "save", ADW_RESPONSE_SUGGESTED);
    adw_message_dialog_set_default_response(dialog, "save");
    adw_message_dialog_set_close_response(dialog, "cancel");
    dp_observe(dialog, "response", on_response, self);
    self->dialog_is_open = TRUE;
    gtk_window_present(GTK_WINDOW(dialog));
}

/* Saves, and returns TRUE if nothing would be lost. Otherwise `leave` waits for the user. */
static gboolean confirm_leaving(DpAtlasActions *self, LeaveFunc *leave, const char *path)
{
    if (dp_autosave_may_leave(self->autosave))
        return TRUE;
    self->pending = leave;
    g_free(self->pending_path);
    self->pending_path = g_strdup(path);
    if (!self->dialog_is_open)
        show_unsaved_dialog(self);
    return FALSE;
}

static void close_window(DpAtlasActions *self, const char *path)
{
    gtk_window_close(self->window);
}

static gboolean on_close_request(DpAtlasActions *self)
{
    return !confirm_leaving(self, close_window, NULL);
}

/* Commands */

static void show_error(DpAtlasActions *self, const char *outcome, const GError *error)
{
    g_autofree char *notice = g_strdup_printf("%s: %s", outcome, error->message);
    dp_autosave_set_notice(self->autosave, notice);
}

static void open_now(DpAtlasActions *self, const char *path)
{
    g_autoptr(GError) error = NULL;
    if (!dp_autosave_open(self->autosave, path, &error))
        show_error(self, _("Not opened"), error);
}

static void create_now(DpAtlasActions *self, const char *path)
{
    g_autoptr(GError) error = NULL;
    if (!dp_autosave_create(self->autosave, path, &error))
        show_error(self, _("No new atlas"), error);
}

static void open_or_create_now(DpAtlasActions *self, const char *path)
{
    (g_file_test(path, G_FILE_TEST_EXISTS) ? open_now : create_now)(self, path);
}

static void open_path(gpointer self, const char *path)
{
    if (confirm_leaving(self, open_now, path))
        open_now(self, path);
}

static void create_path(gpointer self, const char *path)
{
    if (confirm_leaving(self, create_now, path))
        create_now(self, path);
}

static void copy_to_path(gpointer self, const char *path)
{
    dp_autosave_save_copy(DP_ATLAS_ACTIONS(self)->autosave, path);
}

/* The first atlas among them is opened, before the other files are imported. */
static void open_or_import(DpAtlasActions *self, const char *const *paths, gboolean dropped)
{
    g_autoptr(GPtrArray) imports = g_ptr_array_new_null_terminated(0, NULL, TRUE);
    const char *atlas = NULL;
    for (; *paths; paths++) {
        if (!output_has_extension(*paths, ".atlas")) {
            g_ptr_array_add(imports, (gpointer)*paths);
        } else if (atlas) {
            dp_notify(self->notifier,
                      _("Only the first atlas was opened. “pendulum merge” joins them."));
        } else {
            atlas = *paths;
            open_path(self, atlas);
        }
    }
    if (imports->len == 0)
        return;
    if (atlas && !output_is_same_file(dp_autosave_get_path(self->autosave), atlas))
        dp_notify(self->notifier, _("Nothing was imported, since the atlas is not open"));
    else
        (dropped ? dp_importer_add_dropped : dp_importer_add)(self->importer,
                                                              (const char *const *)imports->pdata);
}

static void import_path(gpointer self, const char *path)
{
    open_or_import(self, (const char *[]){path, NULL}, FALSE);
}

static gboolean on_drop(DpAtlasActions *self, const GValue *value)
{
    g_autoptr(GPtrArray) paths = g_ptr_array_new_null_terminated(0, NULL, TRUE);
    for (const GSList *file = g_value_get_boxed(value); file; file = file->next) {
        if (g_file_peek_path(file->data))
            g_ptr_array_add(paths, (gpointer)g_file_peek_path(file->data));
    }
    if (paths->len > 0)
        open_or_import(self, (const char *const *)paths->pdata, TRUE);
    else
        dp_notify(self->notifier, _("Only files on this computer can be dropped here"));
    return paths->len > 0;
}

/* Each is two actions: one shows a file dialog, and the other takes its path. */
typedef struct {
    const char *dialog_action, *path_action;
    DpFileChosen *run;
    const char *title, *name;
    DpFileMode mode;
    gboolean for_atlases;
} FileCommand;

static const FileCommand FILE_COMMANDS[] = {
    {"new-atlas", "new-atlas-at", create_path, N_("New Atlas"), N_("Untitled.atlas"), DP_FILE_SAVE,
     TRUE},
    {"open-atlas", "open-atlas-at", open_path, N_("Open Atlas"), NULL, DP_FILE_OPEN, TRUE},
    {"save-copy", "save-copy-at", copy_to_path, N_("Save a Copy"), N_("Copy.atlas"), DP_FILE_SAVE,
     TRUE},
    {"import-file", "import-from", import_path, N_("Import Starts or One of Foerster’s Files"),
     NULL, DP_FILE_OPEN},
    {"import-folder", NULL, import_path, N_("Import a Folder of Foerster’s Files"), NULL,
     DP_FILE_FOLDER},
};

static void run_file_command(GSimpleAction *action, GVariant *path, gpointer self)
{
    const FileCommand *command = FILE_COMMANDS;
    const char *name = g_action_get_name(G_ACTION(action));
    while (g_strcmp0(name, path ? command->path_action : command->dialog_action) != 0)
        command++;

    if (path) {
        g_autofree char *absolute = g_canonicalize_filename(g_variant_get_string(path, NULL), NULL);
        command->run(self, absolute);
        return;
    }
    DpFileRequest request = {command->mode,
                             _(command->title),
                             command->name ? _(command->name) : NULL,
                             _("Atlases"),
                             command->for_atlases ? "atlas" : NULL,
                             DP_ATLAS_ACTIONS(self)->window};
    dp_file_dialog_show(self, &request, command->run);
}

static void open_default(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    g_autofree char *path = dp_autosave_make_default_path();
    if (confirm_leaving(self, open_or_create_now, path))
        open_or_create_now(self, path);
}

static void retry(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    dp_autosave_retry(DP_ATLAS_ACTIONS(self)->autosave);
}

static void dismiss_notice(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    dp_autosave_set_notice(DP_ATLAS_ACTIONS(self)->autosave, NULL);
}

static void recompute(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    DpSelection *selection = DP_ATLAS_ACTIONS(self)->selection;
    dp_document_recompute(dp_selection_get_document(selection), dp_selection_get_map(selection),
                          NULL);
}

static void recompute_unreadable(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    dismiss_notice(action, parameter, self);
    dp_document_recompute_unreadable(dp_selection_get_document(DP_ATLAS_ACTIONS(self)->selection));
}

static const GActionEntry ACTIONS[] = {
    {"new-atlas", run_file_command},
    {"new-atlas-at", run_file_command, "s"},
    {"open-atlas", run_file_command},
    {"open-atlas-at", run_file_command, "s"},
    {"save-copy", run_file_command},
    {"save-copy-at", run_file_command, "s"},
    {"import-file", run_file_command},
    {"import-folder", run_file_command},
    {"import-from", run_file_command, "s"},
    {"default-atlas", open_default},
    {"retry-saving", retry},
    {"dismiss-notice", dismiss_notice},
    {"recompute", recompute},
    {"recompute-unreadable", recompute_unreadable},
};

static void update_actions(DpAtlasActions *self)
{
    gboolean active = dp_selection_get_active(self->selection);
    dp_action_enable(self->actions, "new-atlas", active);
    dp_action_enable(self->actions, "open-atlas", active);
    dp_action_enable(self->actions, "save-copy", active);
    dp_action_enable(self->actions, "recompute",
                     dp_map_has_imports(dp_selection_get_map(self->selection)));
}

/* The object */

static void finalize(GObject *object)
{
    DpAtlasActions *self = DP_ATLAS_ACTIONS(object);
    g_clear_handle_id(&self->idle, g_source_remove);
    g_free(self->pending_path);
    dp_importer_free(self->importer);
    g_object_unref(self->actions);
    G_OBJECT_CLASS(dp_atlas_actions_parent_class)->finalize(object);
}

static void dp_atlas_actions_class_init(DpAtlasActionsClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
}

static void dp_atlas_actions_init(DpAtlasActions *self)
{
}

DpAtlasActions *dp_atlas_actions_new(GtkApplicationWindow *window, DpWorkspace *workspace)
{
    DpAtlasActions *self = g_object_new(DP_TYPE_ATLAS_ACTIONS, NULL);
    DpSelection *selection = self->selection = workspace->selection;
    self->window = GTK_WINDOW(window);
    self->autosave = workspace->autosave;
    self->notifier = workspace->notifier;
    self->importer = dp_importer_new(selection, self->autosave, self->notifier);
    dp_importer_pass_measurements(self->importer, dp_measurement_open_in_window, window);
    self->actions = dp_actions_new(G_ACTION_MAP(window), ACTIONS, G_N_ELEMENTS(ACTIONS), self);

    GtkDropTarget *target = gtk_drop_target_new(GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);
    gtk_widget_add_controller(GTK_WIDGET(window), GTK_EVENT_CONTROLLER(target));
    dp_observe(target, "drop", on_drop, self);
    dp_observe(window, "close-request", on_close_request, self);
    dp_observe(selection, "notify", update_actions, self);
    dp_observe(dp_document_get_history(dp_selection_get_document(selection)), "changed",
               update_actions, self);
    update_actions(self);
    return self;
}
