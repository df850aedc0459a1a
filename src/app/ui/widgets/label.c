#include "app/ui/widgets/label.h"

void dp_label_printf(gpointer label, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (GTK_IS_INSCRIPTION(label))
        gtk_inscription_set_text(label, text);
    else if (!g_str_equal(text, gtk_label_get_text(label)))
        gtk_label_set_text(label, text);
}

void dp_button_show(GtkButton *button, const char *icon, const char *name)
{
    if (g_strcmp0(icon, gtk_button_get_icon_name(button)) == 0)
        return;
    gtk_button_set_icon_name(button, icon);
    dp_name_control(button, name);
}

GtkWidget *dp_label_new(const char *text, const char *style)
{
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, NULL);
    if (style)
        gtk_widget_add_css_class(label, style);
    return label;
}

GtkWidget *dp_icon_button_new(const char *icon, const char *name)
{
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "icon-name", icon, "has-frame", FALSE,
                                     "focus-on-click", FALSE, "valign", GTK_ALIGN_CENTER, NULL);
    dp_name_control(button, name);
    return button;
}
