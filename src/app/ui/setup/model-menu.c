#include "app/ui/setup/model-menu.h"
#include "app/state/signals.h"
#include "app/ui/widgets/label.h"

#include <adwaita.h>
#include <glib/gi18n.h>

G_DECLARE_FINAL_TYPE(DpModelMenu, dp_model_menu, DP, MODEL_MENU, AdwBin)

struct _DpModelMenu {
    AdwBin parent_instance;
    DpWorkspace *workspace;

    GtkLabel *current;
    GtkPopover *popover;
    GtkListBox *list;
    GtkEditable *name;
    GtkButton *save_button;
};

G_DEFINE_FINAL_TYPE(DpModelMenu, dp_model_menu, ADW_TYPE_BIN)

static const DpNamedModel *find_current(DpModelMenu *self)
{
    return dp_model_library_find(self->workspace->models,
                                 dp_selection_get_model(self->workspace->selection));
}

static void show_current(DpModelMenu *self)
{
    const DpNamedModel *named = find_current(self);
    dp_label_printf(self->current, "%s", named ? named->name : _("Unnamed"));
}

/* Only the current model can be deleted, so that it can be saved again. */
static void delete_current(DpModelMenu *self)
{
    const DpNamedModel *named = find_current(self);
    gtk_popover_popdown(self->popover);
    if (!named || !named->path)
        return;
    g_autofree char *name = g_strdup(named->name);
    g_autoptr(GError) error = NULL;
    if (dp_model_library_delete(self->workspace->models, named, &error))
        dp_notify(self->workspace->notifier,
                  _("Deleted the name “%s”. The model and its maps stay."), name);
    else
        dp_notify(self->workspace->notifier, _("Not deleted: %s"), error->message);
}

static GtkWidget *make_row(DpModelMenu *self, const DpNamedModel *named)
{
    gboolean current = named == find_current(self);
    GtkBox *row = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8));
    gtk_box_append(row, g_object_new(GTK_TYPE_IMAGE, "icon-name",
                                     current ? "object-select-symbolic" : NULL, NULL));
    gtk_box_append(row, g_object_new(GTK_TYPE_LABEL, "label", named->name, "xalign", 0.0, "hexpand",
                                     TRUE, "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 1,
                                     NULL));
    if (current && named->path) {
        GtkWidget *button = dp_icon_button_new("user-trash-symbolic", _("Delete This Name"));
        gtk_widget_add_css_class(button, "compact");
        dp_observe(button, "clicked", delete_current, self);
        gtk_box_append(row, button);
    }
    GtkWidget *item = g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", row, "tooltip-text",
                                   named->path ? named->name : NULL, NULL);
    gtk_accessible_update_property(GTK_ACCESSIBLE(item), GTK_ACCESSIBLE_PROPERTY_LABEL, named->name,
                                   -1);
    return item;
}

static void list_models(DpModelMenu *self)
{
    for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index(self->list, 0));)
        gtk_list_box_remove(self->list, GTK_WIDGET(row));
    const GArray *models = dp_model_library_list(self->workspace->models);
    for (guint i = 0; i < models->len; i++)
        gtk_list_box_append(self->list, make_row(self, &g_array_index(models, DpNamedModel, i)));
    gtk_editable_set_text(self->name, "");
}

static void on_chosen(DpModelMenu *self, GtkListBoxRow *row)
{
    DpWorkspace *workspace = self->workspace;
    const DpNamedModel *named = &g_array_index(dp_model_library_list(workspace->models),
                                               DpNamedModel, gtk_list_box_row_get_index(row));
    Model model = named->model;
    model.section = dp_selection_get_model(workspace->selection)->section;
    gtk_popover_popdown(self->popover);

    g_autoptr(GError) error = NULL;
    if (!dp_selection_adjust_model(workspace->selection, &model, &error))
        dp_notify(workspace->notifier, _("Not changed: %s"), error->message);
    else if (!named->path)
        g_settings_set_boolean(workspace->settings, "si-units", named->in_si_units);
}

static char *get_typed_name(DpModelMenu *self)
{
    return g_strstrip(g_strdup(gtk_editable_get_text(self->name)));
}

static void on_name_typed(DpModelMenu *self)
{
    g_autofree char *name = get_typed_name(self);
    gtk_widget_set_sensitive(GTK_WIDGET(self->save_button), *name != '\0');
    gtk_button_set_label(self->save_button,
                         dp_model_library_find_saved(self->workspace->models, name) ? _("Replace")
                                                                                    : _("Save"));
}

static void save(DpModelMenu *self)
{
    g_autofree char *name = get_typed_name(self);
    g_autoptr(GError) error = NULL;
    gtk_popover_popdown(self->popover);
    if (!dp_model_library_save(self->workspace->models, name,
                               dp_selection_get_model(self->workspace->selection), &error))
        dp_notify(self->workspace->notifier, _("Not saved: %s"), error->message);
}

static void dp_model_menu_class_init(DpModelMenuClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    gtk_widget_class_set_template_from_resource(widget_class, RESOURCE_PATH "/ui/model-menu.ui");
    gtk_widget_class_bind_template_child(widget_class, DpModelMenu, current);
    gtk_widget_class_bind_template_child(widget_class, DpModelMenu, popover);
    gtk_widget_class_bind_template_child(widget_class, DpModelMenu, list);
    gtk_widget_class_bind_template_child(widget_class, DpModelMenu, name);
    gtk_widget_class_bind_template_child(widget_class, DpModelMenu, save_button);
    gtk_widget_class_bind_template_callback(widget_class, list_models);
    gtk_widget_class_bind_template_callback(widget_class, on_chosen);
    gtk_widget_class_bind_template_callback(widget_class, on_name_typed);
    gtk_widget_class_bind_template_callback(widget_class, save);
}

static void dp_model_menu_init(DpModelMenu *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}

GtkWidget *dp_model_menu_new(DpWorkspace *workspace)
{
    DpModelMenu *self = g_object_new(dp_model_menu_get_type(), NULL);
    self->workspace = workspace;
    dp_observe(workspace->selection, "notify::model", show_current, self);
    dp_observe(workspace->models, "changed", show_current, self);
    show_current(self);
    return GTK_WIDGET(self);
}
