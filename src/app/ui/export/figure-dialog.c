#include "app/ui/export/figure-dialog.h"
#include "app/state/signals.h"
#include "app/ui/export/map-export.h"
#include "app/ui/widgets/choice.h"
#include "app/ui/widgets/file-dialog.h"

#include <adwaita.h>
#include <glib/gi18n.h>

enum {
    PREVIEW_SIDE = 880, /* twice its room, for smooth text */
    SMALLEST_SIDE = 100,
    SIDE_STEP = 100
};

static const double CENTIMETRES_PER_PIXEL = 2.54 / 96;

G_DECLARE_FINAL_TYPE(DpFigureDialog, dp_figure_dialog, DP, FIGURE_DIALOG, AdwWindow)

struct _DpFigureDialog {
    AdwWindow parent_instance;
    DpWorkspace *workspace;
    GSettings *settings;
    gboolean drawing, outdated; /* the preview */

    GtkAspectFrame *sheet;
    GtkPicture *preview;
    DpChoice *format, *style;
    GtkSpinButton *width, *height;
    GtkWidget *vector_row, *vector_points, *backdrop;
    GtkLabel *size;
};

G_DEFINE_FINAL_TYPE(DpFigureDialog, dp_figure_dialog, ADW_TYPE_WINDOW)

static DpPreviewReady show_preview;

static void draw_preview(DpFigureDialog *self)
{
    self->outdated = self->drawing;
    if (!self->drawing)
        dp_export_preview(self->workspace, PREVIEW_SIDE, self, show_preview);
    self->drawing = TRUE;
}

static void show_preview(gpointer dialog, GdkTexture *preview)
{
    DpFigureDialog *self = dialog;
    self->drawing = FALSE;
    if (!gtk_widget_get_visible(dialog))
        return;
    gtk_picture_set_paintable(self->preview, GDK_PAINTABLE(preview));
    if (preview)
        gtk_aspect_frame_set_ratio(
            self->sheet, gdk_paintable_get_intrinsic_aspect_ratio(GDK_PAINTABLE(preview)));
    if (self->outdated)
        draw_preview(self);
}

static void show_options(DpFigureDialog *self)
{
    FigureOptions options = dp_export_get_figure_options(self->workspace);
    g_autofree char *size =
        options.format == FIGURE_PNG
            ? g_strdup_printf(_("%.0f × %.0f pixels"), options.width, options.height)
            : g_strdup_printf(_("%.1f × %.1f cm, at 96 pixels to the inch"),
                              options.width * CENTIMETRES_PER_PIXEL,
                              options.height * CENTIMETRES_PER_PIXEL);
    gtk_label_set_text(self->size, size);
    gtk_widget_set_sensitive(self->vector_row, options.format != FIGURE_PNG);
    draw_preview(self);
}

static void save(gpointer dialog, const char *path)
{
    dp_export_figure(DP_FIGURE_DIALOG(dialog)->workspace, path);
    gtk_window_destroy(dialog);
}

static void ask_for_file(DpFigureDialog *self)
{
    gtk_spin_button_update(self->width);
    gtk_spin_button_update(self->height);
    const char *extension =
        figure_format_extension(dp_export_get_figure_options(self->workspace).format);
    g_autofree char *name = dp_export_suggest_name(self->workspace, extension);
    g_autofree char *kind = g_ascii_strup(extension, -1);
    DpFileRequest request = {DP_FILE_SAVE, _("Save the Figure"), name, kind, extension};
    dp_file_dialog_show(self, &request, save);
}

static void remember_choice(DpFigureDialog *self, GParamSpec *spec, DpChoice *choice)
{
    g_settings_set_enum(self->settings, choice == self->format ? "format" : "style",
                        dp_choice_get_selected(choice));
}

static void bind_choice(DpFigureDialog *self, const char *key, DpChoice *choice)
{
    dp_choice_set_selected(choice, g_settings_get_enum(self->settings, key));
    dp_observe(choice, "notify::selected", remember_choice, self);
}

static void bind_side(DpFigureDialog *self, const char *key, GtkSpinButton *button)
{
    gtk_spin_button_set_range(button, SMALLEST_SIDE, FIGURE_MAX_SIDE);
    gtk_spin_button_set_increments(button, SIDE_STEP, 10 * SIDE_STEP);
    gtk_spin_button_set_numeric(button, TRUE);
    gtk_editable_set_width_chars(GTK_EDITABLE(button), 6);
    g_settings_bind(self->settings, key, button, "value", G_SETTINGS_BIND_DEFAULT);
}

static void finalize(GObject *object)
{
    DpFigureDialog *self = DP_FIGURE_DIALOG(object);
    g_object_unref(self->settings);
    g_object_unref(self->workspace);
    G_OBJECT_CLASS(dp_figure_dialog_parent_class)->finalize(object);
}

static void dp_figure_dialog_class_init(DpFigureDialogClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->finalize = finalize;
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "window.close", NULL);

    g_type_ensure(DP_TYPE_CHOICE);
    gtk_widget_class_set_template_from_resource(widget_class, RESOURCE_PATH "/ui/figure-dialog.ui");
    gtk_widget_class_bind_template_child(widget_class, DpFigureDialog, sheet);
    gtk_widget_class_bind_template_child(widget_class, DpFigureDialog, preview);
    gtk_widget_class_bind_template_child(widget_class, DpFigureDialog, format);
    gtk_widget_class_bind_template_child(widget_class, DpFigureDialog, style);
    gtk_widget_class_bind_template_child(widget_class, DpFigureDialog, width);
    gtk_widget_class_bind_template_child(widget_class, DpFigureDialog, height);
    gtk_widget_class_bind_template_child(widget_class, DpFigureDialog, vector_row);
    gtk_widget_class_bind_template_child(widget_class, DpFigureDialog, vector_points);
    gtk_widget_class_bind_template_child(widget_class, DpFigureDialog, backdrop);
    gtk_widget_class_bind_template_child(widget_class, DpFigureDialog, size);
    gtk_widget_class_bind_template_callback(widget_class, ask_for_file);
}

static void dp_figure_dialog_init(DpFigureDialog *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}

void dp_figure_dialog_show(GtkWindow *parent, DpWorkspace *workspace)
{
    DpFigureDialog *self = g_object_new(dp_figure_dialog_get_type(), "transient-for", parent, NULL);
    self->workspace = g_object_ref(workspace);
    self->settings = dp_export_open_settings(workspace);
    dp_observe(self->settings, "changed", show_options, self);
    bind_choice(self, "format", self->format);
    bind_choice(self, "style", self->style);
    bind_side(self, "width", self->width);
    bind_side(self, "height", self->height);
    g_settings_bind(self->settings, "vector-points", self->vector_points, "active",
                    G_SETTINGS_BIND_DEFAULT);
    g_settings_bind(self->settings, "backdrop", self->backdrop, "active", G_SETTINGS_BIND_DEFAULT);
    show_options(self);
    gtk_window_present(GTK_WINDOW(self));
}
