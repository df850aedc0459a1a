#include "app/ui/map/group-row.h"
#include "app/ui/map/row-button.h"

#include <glib/gi18n.h>

struct _DpGroupRow {
    GtkBox parent_instance;
    DpSelection *selection;
    DpGroup *group;

    GtkLabel *name;
    GtkInscription *numbers;
    GtkBox *buttons;
    GtkButton *fold, *hide;
};

G_DEFINE_FINAL_TYPE(DpGroupRow, dp_group_row, GTK_TYPE_BOX)

void dp_group_row_refresh(DpGroupRow *self)
{
    g_autofree char *name = dp_group_make_name(self->group);
    guint size = self->group->members->len;
    gboolean visible = dp_group_is_visible(self->group);
    dp_label_printf(self->name, visible ? "%s" : _("%s · hidden"), name);
    dp_label_printf(self->numbers, ngettext("%'u trajectory", "%'u trajectories", size), size);
    if (dp_group_is_open(self->group))
        dp_button_show(self->fold, "pan-down-symbolic", _("Fold"));
    else
        dp_button_show(self->fold, "pan-end-symbolic", _("Unfold"));
    if (visible)
        dp_button_show(self->hide, "view-reveal-symbolic", _("Hide the Group"));
    else
        dp_button_show(self->hide, "view-conceal-symbolic", _("Show the Group"));
}

/* As Enter on the list's row does. */
static void toggle_open(DpGroupRow *self)
{
    gtk_widget_activate(gtk_widget_get_parent(GTK_WIDGET(self)));
}

static void toggle_hidden(DpGroupRow *self)
{
    dp_group_set_visible(self->group, !dp_group_is_visible(self->group));
}

static void compute_more(DpGroupRow *self)
{
    for (guint i = 0; i < self->group->members->len; i++)
        dp_document_compute_more(dp_selection_get_document(self->selection),
                                 self->group->members->pdata[i]);
}

static void remove_group(DpGroupRow *self)
{
    dp_document_remove_group(dp_selection_get_document(self->selection),
                             dp_selection_get_map(self->selection), self->group);
}

static void finalize(GObject *object)
{
    g_object_unref(DP_GROUP_ROW(object)->group);
    G_OBJECT_CLASS(dp_group_row_parent_class)->finalize(object);
}

static void dp_group_row_class_init(DpGroupRowClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->finalize = finalize;
    gtk_widget_class_set_template_from_resource(widget_class, RESOURCE_PATH "/ui/group-row.ui");
    gtk_widget_class_bind_template_child(widget_class, DpGroupRow, name);
    gtk_widget_class_bind_template_child(widget_class, DpGroupRow, numbers);
    gtk_widget_class_bind_template_child(widget_class, DpGroupRow, fold);
    gtk_widget_class_bind_template_child(widget_class, DpGroupRow, buttons);
    gtk_widget_class_bind_template_callback(widget_class, toggle_open);
}

static void dp_group_row_init(DpGroupRow *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->hide = dp_row_button_add(self->buttons, GTK_TYPE_BUTTON, NULL, NULL,
                                   G_CALLBACK(toggle_hidden), self);
    dp_row_button_add(self->buttons, GTK_TYPE_BUTTON, "list-add-symbolic",
                      _("More Points for the Group"), G_CALLBACK(compute_more), self);
    dp_row_button_add(self->buttons, GTK_TYPE_BUTTON, "user-trash-symbolic", _("Delete the Group"),
                      G_CALLBACK(remove_group), self);
}

GtkWidget *dp_group_row_new(DpSelection *selection, DpGroup *group)
{
    DpGroupRow *self = g_object_new(DP_TYPE_GROUP_ROW, NULL);
    self->selection = selection;
    self->group = g_object_ref(group);
    dp_group_row_refresh(self);
    return GTK_WIDGET(self);
}
