#include "app/ui/export/preview.h"

#include <glib/gi18n.h>

struct _DpPreview {
    AdwBin parent_instance;
    GtkAspectFrame *sheet;
    GtkPicture *picture;
    GtkLabel *message;
    GtkWidget *busy;
};

G_DEFINE_FINAL_TYPE(DpPreview, dp_preview, ADW_TYPE_BIN)

void dp_preview_set_texture(DpPreview *self, GdkTexture *texture)
{
    GdkPaintable *paintable = GDK_PAINTABLE(texture);
    gtk_picture_set_paintable(self->picture, paintable);
    gtk_aspect_frame_set_ratio(self->sheet,
                               (float)gdk_paintable_get_intrinsic_aspect_ratio(paintable));
    gtk_widget_show(GTK_WIDGET(self->sheet));
    gtk_widget_hide(GTK_WIDGET(self->message));
}

void dp_preview_set_message(DpPreview *self, const char *message)
{
    gtk_label_set_text(self->message, message);
    gtk_widget_hide(GTK_WIDGET(self->sheet));
    gtk_widget_show(GTK_WIDGET(self->message));
}

void dp_preview_set_busy(DpPreview *self, gboolean busy)
{
    gtk_widget_set_visible(self->busy, busy);
}

static void dp_preview_class_init(DpPreviewClass *klass)
{
}

/* All are overlays, so that no picture's size bears on the dialog's. */
static void dp_preview_init(DpPreview *self)
{
    self->picture = g_object_new(GTK_TYPE_PICTURE, "overflow", GTK_OVERFLOW_HIDDEN,
                                 "alternative-text", _("Preview"), NULL);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->picture), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   _("Preview"), -1);
    gtk_widget_add_css_class(GTK_WIDGET(self->picture), "sheet");
    self->sheet = g_object_new(GTK_TYPE_ASPECT_FRAME, "obey-child", FALSE, "ratio", 4 / 3.0,
                               "child", self->picture, NULL);
    self->message = g_object_new(GTK_TYPE_LABEL, "wrap", TRUE, "justify", GTK_JUSTIFY_CENTER,
                                 "margin-start", 36, "margin-end", 36, "visible", FALSE, NULL);
    self->busy = g_object_new(GTK_TYPE_LABEL, "label", _("Drawing…"), "halign", GTK_ALIGN_CENTER,
                              "valign", GTK_ALIGN_CENTER, "visible", FALSE, "css-classes",
                              (const char *[]){"osd", "sheet-note", NULL}, NULL);

    GtkOverlay *overlay = g_object_new(GTK_TYPE_OVERLAY, "hexpand", TRUE, "vexpand", TRUE, NULL);
    gtk_overlay_add_overlay(overlay, GTK_WIDGET(self->sheet));
    gtk_overlay_add_overlay(overlay, GTK_WIDGET(self->message));
    gtk_overlay_add_overlay(overlay, self->busy);
    adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(overlay));
}
