#include "app/ui/setup/setup-arms.h"
#include "app/state/signals.h"
#include "app/ui/widgets/choice.h"
#include "app/ui/widgets/file-dialog.h"
#include "store/model-file.h"

#include <glib/gi18n.h>

/* The choice after the ModelShapes: centres and inertias are the user's. */
enum {
    FREE_ARMS = SHAPE_BARS + 1
};

static const Model *get_model(DpSetupForm *form)
{
    return dp_selection_get_model(dp_setup_form_get_owner(form));
}

static guint arms_of(const Model *model)
{
    for (int i = 0; i < MODEL_PARAMETER_COUNT; i++) {
        if (MODEL_PARAMETERS[i].of_shape && model_is_set(model, i))
            return FREE_ARMS;
    }
    return model->shape;
}

static void show_arms(DpChoice *choice, DpSetupForm *form)
{
    dp_choice_set_selected(choice, arms_of(get_model(form)));
}

static void show_if_free(GtkWidget *row, DpSetupForm *form)
{
    gtk_widget_set_visible(row, arms_of(get_model(form)) == FREE_ARMS);
}

/* Free arms begin as the shape left them. */
static void on_arms_chosen(DpSetupForm *form, GParamSpec *property, DpChoice *choice)
{
    Model model = *get_model(form);
    guint arms = dp_choice_get_selected(choice);
    if (arms == arms_of(&model))
        return;
    if (arms != FREE_ARMS)
        model = model_with_shape(&model, arms);
    for (int i = 0; i < MODEL_PARAMETER_COUNT && arms == FREE_ARMS; i++) {
        if (MODEL_PARAMETERS[i].of_shape)
            model_set(&model, i, model_get(&model, i));
    }
    if (!dp_selection_adjust_model(dp_setup_form_get_owner(form), &model, NULL))
        dp_setup_form_refresh(form);
}

static void add_parameters(DpSetupForm *form, DpField accessors, bool dissipating)
{
    for (int i = MODEL_BASIC_PARAMETER_COUNT; i < MODEL_PARAMETER_COUNT; i++) {
        if (MODEL_PARAMETERS[i].dissipates != dissipating)
            continue;
        accessors.offset = i;
        GtkWidget *row = dp_setup_form_add_parameter(form, i, accessors);
        if (MODEL_PARAMETERS[i].of_shape)
            dp_observe(form, "refresh", show_if_free, row);
    }
}

void dp_setup_form_add_arms(DpSetupForm *form, DpField accessors)
{
    GtkWidget *arms = g_object_new(
        DP_TYPE_CHOICE, "labels", (const char *[]){_("Bobs"), _("Bars"), _("Free"), NULL},
        "tooltip-text",
        _("Point masses on light rods, uniform bars, or any centres of mass and inertias"), NULL);
    dp_setup_form_add_row(form, _("Arms"), arms);
    dp_observe(form, "refresh", show_arms, arms);
    dp_observe(arms, "notify::selected", on_arms_chosen, form);
    add_parameters(form, accessors, false);
    add_parameters(form, accessors, true);
}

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

static GtkWidget *add_button(GtkWidget *box, const char *icon, const char *label)
{
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "icon-name", icon, "tooltip-text", label,
                                     "has-frame", FALSE, "focus-on-click", FALSE, NULL);
    gtk_accessible_update_property(GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_PROPERTY_LABEL, label,
                                   -1);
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
