#include "app/ui/atlas/atlas-button.h"
#include "app/state/atlas/autosave.h"
#include "app/state/signals.h"
#include "app/ui/atlas/atlas-actions.h"
#include "app/ui/atlas/atlas-banner.h"

#include <glib/gi18n.h>

G_DECLARE_FINAL_TYPE(DpAtlasButton, dp_atlas_button, DP, ATLAS_BUTTON, AdwBin)

struct _DpAtlasButton {
    AdwBin parent_instance;
    GtkWindow *window;

    GtkWidget *button, *warning;
    GtkLabel *name;
};

G_DEFINE_FINAL_TYPE(DpAtlasButton, dp_atlas_button, ADW_TYPE_BIN)

static void refresh(DpAtlasButton *self, DpAutosave *autosave)
{
    if (!dp_autosave_get_path(autosave))
        return;
    gboolean in_trouble = dp_autosave_get_trouble(autosave) != NULL;
    g_autofree char *name = dp_autosave_make_name(autosave);
    g_autofree char *path = g_filename_display_name(dp_autosave_get_path(autosave));
    g_autofree char *tooltip = g_strdup_printf(
        in_trouble ? _("Atlas, not saved: %s") : _("Atlas, saved as you work: %s"), path);
    g_autofree char *title = g_strdup_printf(_("%s — %s"), name, g_get_application_name());
    gtk_label_set_text(self->name, name);
    gtk_widget_set_visible(self->warning, in_trouble);
    gtk_widget_set_tooltip_text(self->button, tooltip);
    gtk_window_set_title(self->window, title);
}

static void dp_atlas_button_class_init(DpAtlasButtonClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    gtk_widget_class_set_template_from_resource(widget_class, RESOURCE_PATH "/ui/atlas-button.ui");
    gtk_widget_class_bind_template_child(widget_class, DpAtlasButton, button);
    gtk_widget_class_bind_template_child(widget_class, DpAtlasButton, warning);
    gtk_widget_class_bind_template_child(widget_class, DpAtlasButton, name);
}

static void dp_atlas_button_init(DpAtlasButton *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}

/* The window's content is a column that begins with its header bar. */
static void add_banner(GtkApplicationWindow *window, DpAutosave *autosave)
{
    GtkWidget *column = adw_application_window_get_content(ADW_APPLICATION_WINDOW(window));
    gtk_box_insert_child_after(GTK_BOX(column), dp_atlas_banner_new(autosave),
                               gtk_widget_get_first_child(column));
}

GtkWidget *dp_atlas_button_new(GtkApplicationWindow *window, DpWorkspace *workspace)
{
    DpAutosave *autosave = workspace->autosave;
    if (!autosave)
        return NULL;

    DpAtlasButton *self = g_object_new(dp_atlas_button_get_type(), NULL);
    self->window = GTK_WINDOW(window);
    dp_atlas_actions_add(window, workspace);
    add_banner(window, autosave);
    dp_observe(autosave, "changed", refresh, self);
    refresh(self, autosave);
    return GTK_WIDGET(self);
}
