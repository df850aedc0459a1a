#include "app/ui/setup/model-files.h"
#include "app/state/signals.h"
#include "app/ui/widgets/file-dialog.h"
#include "app/ui/widgets/label.h"
#include "store/model-file.h"

#include <glib/gi18n.h>

static void open_model(gpointer owner, const char *path)
{
    DpWorkspace *workspace = owner;
    Model model;
    g_autoptr(GError) error = NULL;
    if (model_file_read(path, &model, &error)) {
        model.section = dp_selection_get_model(workspace->selection)->section;
        dp_selection_set_model(workspace->selection, &model, &error);
    }
    if (error)
        dp_notify(workspace->notifier, "%s", error->message);
}

static void save_model(gpointer owner, const char *path)
{
    DpWorkspace *workspace = owner;
    g_autoptr(GError) error = NULL;
    g_autofree char *name = g_filename_display_basename(path);
    const Fit *fit = dp_measurement_get_current_fit(workspace->measurement);
    g_autofree char *comment = fit ? fit_describe(fit) : NULL;
    if (model_file_write(path, dp_selection_get_model(workspace->selection), comment, &error))
        dp_notify(workspace->notifier, _("Saved %s"), name);
    else
        dp_notify(workspace->notifier, "%s", error->message);
}

static void ask_to_open(DpWorkspace *workspace, GtkWidget *button)
{
    DpFileRequest request = {DP_FILE_OPEN, _("Open Model"),
                             .parent = GTK_WINDOW(gtk_widget_get_root(button))};
    dp_file_dialog_show(workspace, &request, open_model);
}

void dp_model_ask_to_save(DpWorkspace *workspace, GtkWidget *button)
{
    DpFileRequest request = {DP_FILE_SAVE, _("Save Model"),
                             "model.ini",  _("Models"),
                             "ini",        GTK_WINDOW(gtk_widget_get_root(button))};
    dp_file_dialog_show(workspace, &request, save_model);
}

static GtkWidget *add_button(GtkWidget *box, const char *icon, const char *name)
{
    GtkWidget *button = dp_icon_button_new(icon, name);
    gtk_box_append(GTK_BOX(box), button);
    return button;
}

GtkWidget *dp_model_file_buttons_new(DpWorkspace *workspace)
{
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
    dp_observe(add_button(box, "document-open-symbolic", _("Open Model")), "clicked", ask_to_open,
               workspace);
    dp_observe(add_button(box, "document-save-symbolic", _("Save Model")), "clicked",
               dp_model_ask_to_save, workspace);
    return box;
}
