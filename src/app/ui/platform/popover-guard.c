#include "app/ui/platform/popover-guard.h"

#include <gtk/gtk.h>

static gboolean on_unmap(GSignalInvocationHint *hint, guint count, const GValue *values,
                         gpointer data)
{
    GtkWidget *widget = g_value_get_object(&values[0]);
    if (GTK_IS_POPOVER(widget) && gtk_widget_get_visible(widget))
        gtk_popover_popdown(GTK_POPOVER(widget));
    return TRUE;
}

void dp_popover_guard_install(void)
{
    g_signal_add_emission_hook(g_signal_lookup("unmap", GTK_TYPE_WIDGET), 0, on_unmap, NULL, NULL);
}
