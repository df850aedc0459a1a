#include "app/ui/widgets/file-dialog.h"

#include <adwaita.h>
#include <glib/gi18n.h>

typedef struct {
    GtkFileChooserNative *dialog;
    gpointer owner;
    DpFileChosen *chosen;
    char *extension; /* for a name that has none */
} OpenDialog;

/* It is modal, so there is one at most. */
static OpenDialog *open_dialog;

static void on_owner_gone(gpointer data, GObject *owner);

static void open_dialog_free(OpenDialog *self)
{
    if (self->owner)
        g_object_weak_unref(self->owner, on_owner_gone, NULL);
    gtk_native_dialog_destroy(GTK_NATIVE_DIALOG(self->dialog));
    g_object_unref(self->dialog);
    g_free(self->extension);
    g_free(self);
}

static void on_owner_gone(gpointer data, GObject *owner)
{
    open_dialog->owner = NULL;
    g_clear_pointer(&open_dialog, open_dialog_free);
}

/* The dialog has not asked about replacing a file of the longer name. */
static char *complete_name(const char *path, const char *extension)
{
    g_autofree char *name = g_path_get_basename(path);
    if (!extension || g_regex_match_simple("\\.[[:alpha:]][[:alnum:]]*$", name, 0, 0))
        return g_strdup(path);

    char *completed = g_strdup_printf("%s.%s", path, extension);
    for (guint copy = 2; g_file_test(completed, G_FILE_TEST_EXISTS); copy++) {
        g_free(completed);
        completed = g_strdup_printf("%s (%u).%s", path, copy, extension);
    }
    return completed;
}

static void refuse_remote_file(GtkWindow *parent)
{
    GtkWidget *message = adw_message_dialog_new(
        parent, _("Not a Local File"),
        _("Only files on this computer, or on a mounted drive, can be used."));
    adw_message_dialog_add_response(ADW_MESSAGE_DIALOG(message), "close", _("_Close"));
    gtk_window_present(GTK_WINDOW(message));
}

static void on_response(GtkFileChooser *dialog, int response)
{
    g_autoptr(GObject) owner = g_object_ref(open_dialog->owner);
    DpFileChosen *chosen = open_dialog->chosen;
    g_autoptr(GFile) file = gtk_file_chooser_get_file(dialog);
    g_autofree char *path = NULL;
    if (response == GTK_RESPONSE_ACCEPT && file && g_file_peek_path(file))
        path = complete_name(g_file_peek_path(file), open_dialog->extension);
    else if (response == GTK_RESPONSE_ACCEPT && file)
        refuse_remote_file(gtk_native_dialog_get_transient_for(GTK_NATIVE_DIALOG(dialog)));
    g_clear_pointer(&open_dialog, open_dialog_free);
    if (path)
        chosen(owner, path);
}

static void add_filter(GtkFileChooser *dialog, const char *kind, const char *extension)
{
    g_autoptr(GtkFileFilter) filter = gtk_file_filter_new();
    gtk_file_filter_set_name(filter, kind);
    if (extension)
        gtk_file_filter_add_suffix(filter, extension);
    else
        gtk_file_filter_add_pattern(filter, "*");
    gtk_file_chooser_add_filter(dialog, filter);
}

void dp_file_dialog_show(gpointer owner, const DpFileRequest *request, DpFileChosen *chosen)
{
    static const GtkFileChooserAction actions[] = {
        [DP_FILE_OPEN] = GTK_FILE_CHOOSER_ACTION_OPEN,
        [DP_FILE_SAVE] = GTK_FILE_CHOOSER_ACTION_SAVE,
        [DP_FILE_FOLDER] = GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER,
    };
    GtkWindow *parent = request->parent ? request->parent : GTK_WINDOW(gtk_widget_get_root(owner));
    GtkFileChooserNative *dialog =
        gtk_file_chooser_native_new(request->title, parent, actions[request->mode], NULL, NULL);
    gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(dialog), TRUE);
    if (request->extension) {
        add_filter(GTK_FILE_CHOOSER(dialog), request->kind, request->extension);
        add_filter(GTK_FILE_CHOOSER(dialog), _("All Files"), NULL);
    }
    if (request->name)
        gtk_file_chooser_set_current_name(GTK_FILE_CHOOSER(dialog), request->name);

    g_clear_pointer(&open_dialog, open_dialog_free);
    open_dialog = g_new(OpenDialog, 1);
    *open_dialog = (OpenDialog){
        dialog, owner, chosen, request->mode == DP_FILE_SAVE ? g_strdup(request->extension) : NULL};
    g_object_weak_ref(owner, on_owner_gone, NULL);
    g_signal_connect(dialog, "response", G_CALLBACK(on_response), NULL);
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(dialog));
}
