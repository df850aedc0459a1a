#include "app/ui/pendulum/transport.h"
#include "app/state/signals.h"
#include "app/ui/widgets/label.h"

#include <glib/gi18n.h>
#include <math.h>

G_DECLARE_FINAL_TYPE(DpTransport, dp_transport, DP, TRANSPORT, GtkBox)

struct _DpTransport {
    GtkBox parent_instance;
    DpPlayer *player;

    GtkWidget *play;
    GtkImage *play_icon;
    GtkLabel *play_label, *speed;
};

G_DEFINE_FINAL_TYPE(DpTransport, dp_transport, GTK_TYPE_BOX)

static void update(DpTransport *self)
{
    DpPlayer *player = self->player;
    gboolean playing = dp_player_get_playing(player);
    const char *verb = playing ? _("Stop") : _("Start");
    gtk_label_set_text(self->play_label, verb);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->play), GTK_ACCESSIBLE_PROPERTY_LABEL, verb,
                                   -1);
    gtk_image_set_from_icon_name(self->play_icon, playing ? "media-playback-pause-symbolic"
                                                          : "media-playback-start-symbolic");

    double speed = dp_player_get_speed(player);
    if (isinf(speed))
        gtk_label_set_text(self->speed, _("max"));
    else if (speed < 1)
        dp_label_printf(self->speed, "1/%g×", 1 / speed);
    else
        dp_label_printf(self->speed, "%g×", speed);
}

static void dp_transport_class_init(DpTransportClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    gtk_widget_class_set_template_from_resource(widget_class, RESOURCE_PATH "/ui/transport.ui");
    gtk_widget_class_bind_template_child(widget_class, DpTransport, play);
    gtk_widget_class_bind_template_child(widget_class, DpTransport, play_icon);
    gtk_widget_class_bind_template_child(widget_class, DpTransport, play_label);
    gtk_widget_class_bind_template_child(widget_class, DpTransport, speed);
}

static void dp_transport_init(DpTransport *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}

GtkWidget *dp_transport_new(DpPlayer *player)
{
    DpTransport *self = g_object_new(dp_transport_get_type(), NULL);
    self->player = player;
    dp_observe(player, "notify", update, self);
    update(self);
    return GTK_WIDGET(self);
}

GtkWidget *dp_transport_find_start(GtkWidget *ancestor) // NOLINT(misc-no-recursion): a tree
{
    if (DP_IS_TRANSPORT(ancestor))
        return DP_TRANSPORT(ancestor)->play;
    GtkWidget *start = NULL;
    for (GtkWidget *child = gtk_widget_get_first_child(ancestor); child && !start;
         child = gtk_widget_get_next_sibling(child)) {
        if (gtk_widget_get_visible(child))
            start = dp_transport_find_start(child);
    }
    return start;
}
