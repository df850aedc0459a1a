#include "app/ui/widgets/enlarge-button.h"
#include "app/ui/widgets/label.h"

#include <glib/gi18n.h>

struct _DpEnlargeButton {
    GtkButton parent_instance;
    gboolean enlarged;
};

G_DEFINE_FINAL_TYPE(DpEnlargeButton, dp_enlarge_button, GTK_TYPE_BUTTON)

static void update_looks(DpEnlargeButton *self)
{
    gtk_button_set_icon_name(GTK_BUTTON(self),
                             self->enlarged ? "view-restore-symbolic" : "view-fullscreen-symbolic");
    dp_name_control(self, self->enlarged ? _("Show All Views") : _("Enlarge This View"));
}

/* A hidden divider would still claim the drags that start where it was. */
static void set_divider_active(GtkWidget *paned, gboolean active)
{
    g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(paned);
    for (guint i = 0; i < g_list_model_get_n_items(controllers); i++) {
        g_autoptr(GObject) controller = g_list_model_get_item(controllers, i);
        if (GTK_IS_GESTURE_DRAG(controller))
            gtk_event_controller_set_propagation_phase(GTK_EVENT_CONTROLLER(controller),
                                                       active ? GTK_PHASE_CAPTURE : GTK_PHASE_NONE);
    }
}

static void clicked(GtkButton *button)
{
    DpEnlargeButton *self = DP_ENLARGE_BUTTON(button);
    self->enlarged = !self->enlarged;
    update_looks(self);

    GtkWidget *inner = GTK_WIDGET(self);
    for (GtkWidget *outer; (outer = gtk_widget_get_parent(inner)); inner = outer) {
        if (!GTK_IS_PANED(outer))
            continue;
        GtkWidget *start = gtk_paned_get_start_child(GTK_PANED(outer));
        GtkWidget *end = gtk_paned_get_end_child(GTK_PANED(outer));
        gtk_widget_set_visible(inner == start ? end : start, !self->enlarged);
        set_divider_active(outer, !self->enlarged);
    }
}

void dp_enlarge_button_restore(DpEnlargeButton *self)
{
    if (self->enlarged)
        clicked(GTK_BUTTON(self));
}

static void dp_enlarge_button_class_init(DpEnlargeButtonClass *klass)
{
    GTK_BUTTON_CLASS(klass)->clicked = clicked;
}

static void dp_enlarge_button_init(DpEnlargeButton *self)
{
    gtk_widget_set_focus_on_click(GTK_WIDGET(self), FALSE);
    gtk_button_set_has_frame(GTK_BUTTON(self), FALSE);
    update_looks(self);
}
