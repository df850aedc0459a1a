#include "app/ui/atlas/atlas-button.h"
#include "app/state/signals.h"

#include <glib/gi18n.h>

G_DECLARE_FINAL_TYPE(DpAtlasButton, dp_atlas_button, DP, ATLAS_BUTTON, AdwBin)

struct _DpAtlasButton {
    AdwBin parent_instance;
    GtkWindow *window;
    DpAutosave *autosave;
    char *watched_path;
    GFileMonitor *monitor; /* NULL where there can be none */

    GtkWidget *button, *warning;
    GtkLabel *name;
};

G_DEFINE_FINAL_TYPE(DpAtlasButton, dp_atlas_button, ADW_TYPE_BIN)

/* Our own saves set it off too, and cost one look at the file. */
static void on_file_changed(DpAtlasButton *self, GFile *file, GFile *other, GFileMonitorEvent event)
{
    if (event != G_FILE_MONITOR_EVENT_CHANGES_DONE_HINT)
        dp_autosave_check_file(self->autosave);
}

static void watch_file(DpAtlasButton *self, const char *path)
{
    if (g_strcmp0(path, self->watched_path) == 0)
        return;
    g_free(self->watched_path);
    self->watched_path = g_strdup(path);

    g_autofree char *real_path = realpath(path, NULL);
    g_autoptr(GFile) file = g_file_new_for_path(real_path ? real_path : path);
    g_clear_object(&self->monitor);
    self->monitor = g_file_monitor_file(file, G_FILE_MONITOR_NONE, NULL, NULL);
    if (self->monitor)
        dp_observe(self->monitor, "changed", on_file_changed, self);
}

static void refresh(DpAtlasButton *self, DpAutosave *autosave)
{
    if (!dp_autosave_get_path(autosave))
        return;
    watch_file(self, dp_autosave_get_path(autosave));
    gboolean is_failing = dp_autosave_get_save_error(autosave) != NULL;
    g_autofree char *name = dp_autosave_make_name(autosave);
    g_autofree char *path = g_filename_display_name(dp_autosave_get_path(autosave));
    g_autofree char *tooltip = g_strdup_printf(
        is_failing ? _("Atlas, not saved: %s") : _("Atlas, saved as you work: %s"), path);
    g_autofree char *title = g_strdup_printf(_("%s — %s"), name, g_get_application_name());
    gtk_label_set_text(self->name, name);
    gtk_widget_set_visible(self->warning, is_failing);
    gtk_widget_set_tooltip_text(self->button, tooltip);
    gtk_window_set_title(self->window, title);
}

static void dispose(GObject *object)
{
    DpAtlasButton *self = DP_ATLAS_BUTTON(object);
    g_clear_object(&self->monitor);
    g_clear_pointer(&self->watched_path, g_free);
    G_OBJECT_CLASS(dp_atlas_button_parent_class)->dispose(object);
}

static void dp_atlas_button_class_init(DpAtlasButtonClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = dispose;
    gtk_widget_class_set_template_from_resource(widget_class, RESOURCE_PATH "/ui/atlas-button.ui");
    gtk_widget_class_bind_template_child(widget_class, DpAtlasButton, button);
    gtk_widget_class_bind_template_child(widget_class, DpAtlasButton, warning);
    gtk_widget_class_bind_template_child(widget_class, DpAtlasButton, name);
}

static void dp_atlas_button_init(DpAtlasButton *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}

GtkWidget *dp_atlas_button_new(GtkWindow *window, DpAutosave *autosave)
{
    DpAtlasButton *self = g_object_new(dp_atlas_button_get_type(), NULL);
    self->window = window;
    self->autosave = autosave;
    dp_observe(autosave, "changed", refresh, self);
    refresh(self, autosave);
    return GTK_WIDGET(self);
}
