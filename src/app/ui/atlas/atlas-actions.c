#include "app/ui/atlas/atlas-actions.h"
#include "app/state/actions.h"
#include "app/state/atlas/autosave.h"
#include "app/state/atlas/import.h"
#include "app/state/signals.h"
#include "app/ui/atlas/unsaved-dialog.h"
#include "app/ui/widgets/file-dialog.h"

#include <glib/gi18n.h>

static const char WORKSPACE_KEY[] = "dp-atlas-workspace";

static DpWorkspace *workspace_of(gpointer window)
{
    return g_object_get_data(window, WORKSPACE_KEY);
}

static DpAutosave *autosave_of(gpointer window)
{
    return workspace_of(window)->autosave;
}

static void report(gpointer window, const char *outcome, const GError *error)
{
    g_autofree char *notice = g_strdup_printf("%s: %s", outcome, error->message);
    dp_autosave_set_notice(autosave_of(window), notice);
}

static void open_now(gpointer window, const char *path)
{
    g_autoptr(GError) error = NULL;
    if (!dp_autosave_open(autosave_of(window), path, &error))
        report(window, _("Not opened"), error);
}

static void create_now(gpointer window, const char *path)
{
    g_autoptr(GError) error = NULL;
    if (!dp_autosave_create(autosave_of(window), path, &error))
        report(window, _("No new atlas"), error);
}

static void open_default_now(gpointer window, const char *path)
{
    if (g_file_test(path, G_FILE_TEST_EXISTS))
        open_now(window, path);
    else
        create_now(window, path);
}

static void close_now(gpointer window, const char *path)
{
    gtk_window_close(window);
}

/* Goes on at once if all work is saved, and otherwise when the user says so. */
static void leave(gpointer window, DpFileChosen *go_on, const char *path)
{
    if (dp_unsaved_dialog_confirm(window, autosave_of(window), go_on, path))
        go_on(window, path);
}

static gboolean on_close_request(GtkWindow *window)
{
    return !dp_unsaved_dialog_confirm(window, autosave_of(window), close_now, NULL);
}

static void open_path(gpointer window, const char *path)
{
    leave(window, open_now, path);
}

static void create_path(gpointer window, const char *path)
{
    leave(window, create_now, path);
}

static void copy_to_path(gpointer window, const char *path)
{
    dp_autosave_save_copy(autosave_of(window), path);
}

static gboolean is_atlas(const char *path)
{
    g_autofree char *lower = g_ascii_strdown(path, -1);
    return g_str_has_suffix(lower, ".atlas");
}

/* The first atlas among them is opened, before the other files are imported. */
static void take_paths(gpointer window, const char *const *paths)
{
    g_autoptr(GPtrArray) imports = g_ptr_array_new_null_terminated(0, NULL, TRUE);
    gboolean has_opened = FALSE;
    for (; *paths; paths++) {
        if (!is_atlas(*paths)) {
            g_ptr_array_add(imports, (gpointer)*paths);
        } else if (has_opened) {
            dp_notify(workspace_of(window)->notifier,
                      _("Only the first atlas was opened. “pendulum merge” joins them."));
        } else {
            has_opened = TRUE;
            open_path(window, *paths);
        }
    }
    if (imports->len > 0)
        dp_import(workspace_of(window)->selection, workspace_of(window)->autosave,
                  workspace_of(window)->notifier, (const char *const *)imports->pdata);
}

static void import_path(gpointer window, const char *path)
{
    take_paths(window, (const char *[]){path, NULL});
}

static gboolean on_drop(GtkWindow *window, const GValue *value)
{
    g_autoptr(GPtrArray) paths = g_ptr_array_new_null_terminated(0, NULL, TRUE);
    for (const GSList *file = g_value_get_boxed(value); file; file = file->next) {
        if (g_file_peek_path(file->data))
            g_ptr_array_add(paths, (gpointer)g_file_peek_path(file->data));
    }
    if (paths->len > 0)
        take_paths(window, (const char *const *)paths->pdata);
    else
        dp_notify(workspace_of(window)->notifier,
                  _("Only files on this computer can be dropped here"));
    return paths->len > 0;
}

/* Each is two actions: one asks for a file, and the other takes its path. */
typedef struct {
    const char *asking, *taking;
    DpFileChosen *act;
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

static void run_file_command(GSimpleAction *action, GVariant *path, gpointer window)
{
    const FileCommand *command = FILE_COMMANDS;
    const char *name = g_action_get_name(G_ACTION(action));
    while (g_strcmp0(name, path ? command->taking : command->asking) != 0)
        command++;

    if (path) {
        g_autofree char *absolute = g_canonicalize_filename(g_variant_get_string(path, NULL), NULL);
        command->act(window, absolute);
        return;
    }
    DpFileRequest request = {command->mode, _(command->title),
                             command->name ? _(command->name) : NULL, _("Atlases"),
                             command->for_atlases ? "atlas" : NULL};
    dp_file_dialog_show(window, &request, command->act);
}

static void open_default(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    g_autofree char *path = dp_autosave_make_default_path();
    leave(window, open_default_now, path);
}

static void retry(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    dp_autosave_retry(autosave_of(window));
}

static void dismiss_notice(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    dp_autosave_set_notice(autosave_of(window), NULL);
}

static void recompute(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    dp_document_recompute(workspace_of(window)->document,
                          dp_selection_get_map(workspace_of(window)->selection), NULL);
}

static void update_enabled(GActionMap *window)
{
    gboolean active = dp_selection_get_active(workspace_of(window)->selection);
    dp_action_enable(window, "new-atlas", active);
    dp_action_enable(window, "open-atlas", active);
    dp_action_enable(window, "save-copy", active);
    dp_action_enable(window, "recompute",
                     dp_map_has_imports(dp_selection_get_map(workspace_of(window)->selection)));
}

void dp_atlas_actions_add(GtkApplicationWindow *window, DpWorkspace *workspace)
{
    static const GActionEntry entries[] = {
        {"default-atlas", open_default},
        {"retry-saving", retry},
        {"dismiss-notice", dismiss_notice},
        {"recompute", recompute},
    };
    GActionMap *map = G_ACTION_MAP(window);
    g_object_set_data(G_OBJECT(window), WORKSPACE_KEY, workspace);
    g_action_map_add_action_entries(map, entries, G_N_ELEMENTS(entries), window);
    for (size_t i = 0; i < G_N_ELEMENTS(FILE_COMMANDS); i++) {
        const FileCommand *command = &FILE_COMMANDS[i];
        GActionEntry pair[] = {{command->asking, run_file_command},
                               {command->taking, run_file_command, "s"}};
        g_action_map_add_action_entries(map, pair, command->taking ? 2 : 1, window);
    }
    dp_observe(workspace->selection, "notify", update_enabled, window);
    dp_observe(dp_document_get_history(workspace->document), "changed", update_enabled, window);
    update_enabled(map);

    GtkDropTarget *target = gtk_drop_target_new(GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);
    dp_observe(target, "drop", on_drop, window);
    gtk_widget_add_controller(GTK_WIDGET(window), GTK_EVENT_CONTROLLER(target));
    g_signal_connect(window, "close-request", G_CALLBACK(on_close_request), NULL);
}
