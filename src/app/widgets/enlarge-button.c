#include "enlarge-button.h"
#include "label.h"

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
    }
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
