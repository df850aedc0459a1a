#include "app/ui/platform/click-guard.h"

#include <gtk/gtk.h>

static const GdkModifierType BUTTONS = GDK_BUTTON1_MASK | GDK_BUTTON2_MASK | GDK_BUTTON3_MASK;

static gboolean on_event(GtkEventControllerLegacy *controller, GdkEvent *event, gboolean *pressed)
{
    GdkEventType type = gdk_event_get_event_type(event);
    if (type == GDK_BUTTON_PRESS || type == GDK_BUTTON_RELEASE) {
        *pressed = type == GDK_BUTTON_PRESS;
    } else if (type == GDK_MOTION_NOTIFY && !(gdk_event_get_modifier_state(event) & BUTTONS)) {
        gboolean synthetic = gdk_event_get_time(event) == GDK_CURRENT_TIME;
        *pressed = *pressed && synthetic;
        return *pressed;
    }
    return GDK_EVENT_PROPAGATE;
}

static void free_flag(gpointer flag, GClosure *closure)
{
    g_free(flag);
}

static gboolean on_realize(GSignalInvocationHint *hint, guint count, const GValue *values,
                           gpointer data)
{
    GObject *widget = g_value_get_object(&values[0]);
    if (GTK_IS_NATIVE(widget)) {
        GtkEventController *controller = gtk_event_controller_legacy_new();
        gtk_event_controller_set_propagation_phase(controller, GTK_PHASE_CAPTURE);
        g_signal_connect_data(controller, "event", G_CALLBACK(on_event), g_new0(gboolean, 1),
                              free_flag, 0);
        g_signal_connect_object(widget, "unrealize", G_CALLBACK(gtk_widget_remove_controller),
                                controller, 0);
        gtk_widget_add_controller(GTK_WIDGET(widget), controller);
    }
    return TRUE;
}

void dp_click_guard_install(void)
{
    g_signal_add_emission_hook(g_signal_lookup("realize", GTK_TYPE_WIDGET), 0, on_realize, NULL,
                               NULL);
}
