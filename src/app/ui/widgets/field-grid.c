#include "app/ui/widgets/field-grid.h"

#include <glib/gi18n.h>

void dp_field_grid_fill(GtkGrid *grid, GSettings *settings, DpNotifier *notifier,
                        const DpField *fields, int count, gpointer owner)
{
    for (int i = 0; i < count; i++) {
        GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", _(fields[i].name), "xalign", 1.0,
                                        "width-chars", 8, NULL);
        DpNumberEntry *entry = g_object_new(DP_TYPE_NUMBER_ENTRY, "hexpand", TRUE, NULL);
        dp_number_entry_bind(entry, settings, notifier, &fields[i], owner);
        gtk_grid_attach(grid, label, i % 2 * 2, i / 2, 1, 1);
        gtk_grid_attach(grid, GTK_WIDGET(entry), i % 2 * 2 + 1, i / 2, 1, 1);
    }
}

void dp_field_grid_refresh(GtkGrid *grid)
{
    for (GtkWidget *child = gtk_widget_get_first_child(GTK_WIDGET(grid)); child;
         child = gtk_widget_get_next_sibling(child)) {
        if (DP_IS_NUMBER_ENTRY(child))
            dp_number_entry_refresh(DP_NUMBER_ENTRY(child));
    }
}
