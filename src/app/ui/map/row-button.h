/* The small buttons at the end of a list's row. */
#pragma once

#include "app/ui/widgets/label.h"

/* Appends one to the box; a click calls handler(row). Without an icon, give it one and a name with
 * dp_button_show(). */
static inline gpointer dp_row_button_add(GtkBox *box, GType type, const char *icon,
                                         const char *name, GCallback handler, gpointer row)
{
    GtkWidget *button = g_object_new(type, "focus-on-click", FALSE, "valign", GTK_ALIGN_CENTER,
                                     "has-frame", FALSE, NULL);
    gtk_widget_add_css_class(button, "compact");
    if (icon)
        dp_button_show(GTK_BUTTON(button), icon, name);
    g_signal_connect_swapped(button, "clicked", handler, row);
    gtk_box_append(box, button);
    return button;
}
