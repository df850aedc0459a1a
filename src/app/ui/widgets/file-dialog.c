#include "app/ui/widgets/file-dialog.h"

#include <glib/gi18n.h>

static const char QUESTION_KEY[] = "dp-file-question";

typedef struct {
    GtkFileChooserNative *dialog;
    DpFileChosen *chosen;
    char *extension; /* for a name that has none */
} Question;

static void question_free(gpointer data)
{
    Question *question = data;
    gtk_native_dialog_destroy(GTK_NATIVE_DIALOG(question->dialog));
    g_object_unref(question->dialog);
    g_free(question->extension);
    g_free(question);
}

/* The dialog has not asked about replacing a file of the longer name. */
static char *complete_name(const char *path, const char *extension)
{
    g_autofree char *name = g_path_get_basename(path);
    if (!extension || g_regex_match_simple("\\.[[:alpha:]]+$", name, 0, 0))
        return g_strdup(path);

    char *completed = g_strdup_printf("%s.%s", path, extension);
    for (guint copy = 2; g_file_test(completed, G_FILE_TEST_EXISTS); copy++) {
        g_free(completed);
        completed = g_strdup_printf("%s (%u).%s", path, copy, extension);
    }
    return completed;
}

static void on_response(GtkFileChooser *dialog, int response, GObject *widget)
{
    Question *question = g_object_steal_data(widget, QUESTION_KEY);
    g_autoptr(GFile) file = gtk_file_chooser_get_file(dialog);
    if (response == GTK_RESPONSE_ACCEPT && file && g_file_peek_path(file)) {
        g_autofree char *path = complete_name(g_file_peek_path(file), question->extension);
        question->chosen(widget, path);
    }
    question_free(question);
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

void dp_file_dialog_show(gpointer widget, const DpFileRequest *request, DpFileChosen *chosen)
{
    static const GtkFileChooserAction actions[] = {
        [DP_FILE_OPEN] = GTK_FILE_CHOOSER_ACTION_OPEN,
        [DP_FILE_SAVE] = GTK_FILE_CHOOSER_ACTION_SAVE,
        [DP_FILE_FOLDER] = GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER,
    };
    GtkFileChooserNative *dialog =
        gtk_file_chooser_native_new(request->title, GTK_WINDOW(gtk_widget_get_root(widget)),
                                    actions[request->mode], NULL, NULL);
    gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(dialog), TRUE);
    if (request->extension) {
        add_filter(GTK_FILE_CHOOSER(dialog), request->kind, request->extension);
        add_filter(GTK_FILE_CHOOSER(dialog), _("All Files"), NULL);
    }
    if (request->name)
        gtk_file_chooser_set_current_name(GTK_FILE_CHOOSER(dialog), request->name);

    Question *question = g_new(Question, 1);
    *question = (Question){dialog, chosen,
                           request->mode == DP_FILE_SAVE ? g_strdup(request->extension) : NULL};
    g_object_set_data_full(widget, QUESTION_KEY, question, question_free);
    g_signal_connect(dialog, "response", G_CALLBACK(on_response), widget);
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(dialog));
}
