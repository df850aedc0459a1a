/* Labels, and the names of controls. */
#pragma once

#include <gtk/gtk.h>

/* A button without text needs both a tooltip and an accessible name. */
static inline void dp_name_control(gpointer widget, const char *name)
{
    gtk_widget_set_tooltip_text(widget, name);
    gtk_accessible_update_property(widget, GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
}

/* Aligned to the start. `style` is a CSS class, or NULL. */
GtkWidget *dp_label_new(const char *text, const char *style);
/* Without a frame. A click leaves the focus where it is. */
GtkWidget *dp_icon_button_new(const char *icon, const char *name);
/* For a button whose icon and name change together. */
void dp_button_show(GtkButton *button, const char *icon, const char *name);

/* For a GtkLabel or a GtkInscription. A number that runs belongs in the second, since each new
 * text of a label lays out the whole window again. Does nothing if the text is the same. */
void dp_label_printf(gpointer label, const char *format, ...) G_GNUC_PRINTF(2, 3);
