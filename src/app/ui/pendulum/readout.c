#include "app/ui/pendulum/readout.h"
#include "app/state/signals.h"
#include "app/ui/widgets/label.h"
#include "app/ui/widgets/throttle.h"
#include "core/methods/methods.h"

#include <glib/gi18n.h>
#include <math.h>

G_DECLARE_FINAL_TYPE(DpReadout, dp_readout, DP, READOUT, GtkGrid)

struct _DpReadout {
    GtkGrid parent_instance;
    DpPlayback *playback;
    DpThrottle throttle;
    GtkInscription *energy, *energy_error, *time, *step, *crossings, *rate;
};

G_DEFINE_FINAL_TYPE(DpReadout, dp_readout, GTK_TYPE_GRID)

static void show_rate(GtkInscription *label, const DpFrame *frame)
{
    if (frame->crossing_rate >= 20)
        dp_label_printf(label, _("%'.0f points/s"), frame->crossing_rate);
    else
        dp_label_printf(label, _("Speed = %.3g t/s"), frame->rate);
}

static void refresh(gpointer widget)
{
    DpReadout *self = widget;
    const DpFrame *frame = dp_playback_get_frame(self->playback);
    dp_label_printf(self->energy, "E = %.5g", frame->energy);
    dp_label_printf(self->energy_error, "dE = %.1g", frame->energy_error);
    dp_label_printf(self->time, frame->time < 0.1 || frame->time > 1e6 ? "t = %.3g" : "t = %.2f",
                    frame->time);
    if (frame->step > 0)
        dp_label_printf(self->step, "dT = %.2g", frame->step);
    else
        dp_label_printf(self->step, "dT = –");
    dp_label_printf(self->crossings, ngettext("%'zu crossing", "%'zu crossings", frame->crossings),
                    (size_t)frame->crossings);
    show_rate(self->rate, frame);

    if (fabs(frame->energy_error) > UNRELIABLE_ENERGY_ERROR)
        gtk_widget_add_css_class(GTK_WIDGET(self->energy_error), "error");
    else
        gtk_widget_remove_css_class(GTK_WIDGET(self->energy_error), "error");
}

static void on_moved(DpReadout *self)
{
    if (dp_playback_get_playing(self->playback))
        dp_throttle_request(&self->throttle);
    else
        refresh(self);
}

static void dispose(GObject *object)
{
    dp_throttle_stop(&DP_READOUT(object)->throttle);
    G_OBJECT_CLASS(dp_readout_parent_class)->dispose(object);
}

static void dp_readout_class_init(DpReadoutClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = dispose;
    gtk_widget_class_set_template_from_resource(widget_class, RESOURCE_PATH "/ui/readout.ui");
    gtk_widget_class_bind_template_child(widget_class, DpReadout, energy);
    gtk_widget_class_bind_template_child(widget_class, DpReadout, energy_error);
    gtk_widget_class_bind_template_child(widget_class, DpReadout, time);
    gtk_widget_class_bind_template_child(widget_class, DpReadout, step);
    gtk_widget_class_bind_template_child(widget_class, DpReadout, crossings);
    gtk_widget_class_bind_template_child(widget_class, DpReadout, rate);
}

static void dp_readout_init(DpReadout *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->throttle = (DpThrottle){GTK_WIDGET(self), refresh};
}

GtkWidget *dp_readout_new(DpPlayback *playback)
{
    DpReadout *self = g_object_new(dp_readout_get_type(), NULL);
    self->playback = playback;
    dp_observe(self->playback, "moved", on_moved, self);
    refresh(self);
    return GTK_WIDGET(self);
}
