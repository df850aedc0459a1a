#include "app/ui/widgets/log-slider.h"
#include "app/state/round-numbers.h"
#include "app/state/signals.h"

#include <glib/gi18n.h>
#include <math.h>

/* Logical pixels. */
static const double SNAP_REACH = 3, MARK_RADIUS = 2.5, MARK_DROP = 14;

struct _DpLogSlider {
    GtkScale parent_instance;
    const DpNumberField *field;
    gpointer owner;
    DpNotifier *notifier;
    GtkAdjustment *decades;
    gboolean from_zero;
    gboolean has_dragged; /* since the latest press */
    gulong value_handler;
    GArray *marks;
};

G_DEFINE_FINAL_TYPE(DpLogSlider, dp_log_slider, GTK_TYPE_SCALE)

GArray *dp_log_slider_get_marks(DpLogSlider *self)
{
    return self->marks;
}

void dp_log_slider_refresh(DpLogSlider *self, DpSliderRange range)
{
    double value = self->field->get(self->owner, self->field);
    self->from_zero = range.from_zero;
    g_signal_handler_block(self, self->value_handler);
    gtk_adjustment_configure(self->decades, log10(fmax(value, range.lowest)), log10(range.lowest),
                             log10(range.highest), 0.02, 0.1, 0);
    g_signal_handler_unblock(self, self->value_handler);

    g_autofree char *text = g_strdup_printf("%g", value);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_VALUE_TEXT, text,
                                   -1);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static double get_span(DpLogSlider *self)
{
    return gtk_adjustment_get_upper(self->decades) - gtk_adjustment_get_lower(self->decades);
}

static double confine(DpLogSlider *self, double decades)
{
    return CLAMP(decades, gtk_adjustment_get_lower(self->decades),
                 gtk_adjustment_get_upper(self->decades));
}

/* The ends attract the knob as marks do, since they are the hardest places to hit. */
static double attract_to_end(DpLogSlider *self, double decades, double reach)
{
    double lower = gtk_adjustment_get_lower(self->decades);
    double upper = gtk_adjustment_get_upper(self->decades);
    if (decades < lower + reach)
        return lower;
    return decades > upper - reach ? upper : decades;
}

static double find_stop(DpLogSlider *self, GtkScrollType scroll, double decades)
{
    double now = gtk_adjustment_get_value(self->decades);
    if (scroll == GTK_SCROLL_JUMP || scroll == GTK_SCROLL_START || scroll == GTK_SCROLL_END) {
        double reach = SNAP_REACH * get_span(self) / MAX(gtk_widget_get_width(GTK_WIDGET(self)), 1);
        return dp_nearest_stop(pow(10, attract_to_end(self, decades, reach)), self->marks, reach);
    }
    gboolean leap = fabs(decades - now) > 2 * gtk_adjustment_get_step_increment(self->decades);
    double next = dp_next_stop(pow(10, now), self->marks, decades > now ? 1 : -1, leap);
    return confine(self, log10(next)) == log10(next)
               ? next
               : dp_nearest_stop(pow(10, confine(self, log10(next))), self->marks, 0);
}

/* Returns whether the number has changed. */
static gboolean choose(DpLogSlider *self, double value)
{
    if (self->from_zero && log10(value) <= gtk_adjustment_get_lower(self->decades) + 1e-9)
        value = 0;
    if (value == self->field->get(self->owner, self->field))
        return FALSE;
    g_autoptr(GError) error = NULL;
    if (!self->field->set(self->owner, self->field, value, &error))
        dp_notify(self->notifier, "%s", error->message);
    return error == NULL;
}

static gboolean change_value(GtkRange *range, GtkScrollType scroll, double decades)
{
    DpLogSlider *self = DP_LOG_SLIDER(range);
    if (choose(self, find_stop(self, scroll, decades)) && scroll == GTK_SCROLL_JUMP) {
        if (self->has_dragged && self->field->merge_steps)
            self->field->merge_steps(self->owner);
        self->has_dragged = TRUE;
    }
    return GDK_EVENT_STOP;
}

/* Not a gesture, which the scale's own would cancel. */
static gboolean on_event(DpLogSlider *self, GdkEvent *event)
{
    GdkEventType type = gdk_event_get_event_type(event);
    if (type == GDK_BUTTON_PRESS || type == GDK_TOUCH_BEGIN)
        self->has_dragged = FALSE;
    return GDK_EVENT_PROPAGATE;
}

/* Assistive technology sets the value directly. */
static void on_value_set(DpLogSlider *self)
{
    choose(self, dp_nearest_stop(pow(10, gtk_adjustment_get_value(self->decades)), self->marks, 0));
}

static void snapshot_marks(GtkWidget *widget, GtkSnapshot *snapshot)
{
    DpLogSlider *self = DP_LOG_SLIDER(widget);
    GTK_WIDGET_CLASS(dp_log_slider_parent_class)->snapshot(widget, snapshot);

    GdkRectangle trough;
    gtk_range_get_range_rect(GTK_RANGE(self), &trough);
    GdkRGBA color;
    gtk_style_context_get_color(gtk_widget_get_style_context(widget), &color);
    double last_x = -INFINITY;
    for (guint i = 0; i < self->marks->len; i++) {
        double decades = confine(self, log10(g_array_index(self->marks, double, i)));
        double share = (decades - gtk_adjustment_get_lower(self->decades)) / get_span(self);
        if (gtk_widget_get_direction(widget) == GTK_TEXT_DIR_RTL)
            share = 1 - share;
        if (fabs(share * trough.width - last_x) < 1)
            continue;
        last_x = share * trough.width;
        graphene_rect_t box =
            GRAPHENE_RECT_INIT(trough.x + share * trough.width - MARK_RADIUS,
                               trough.y + trough.height / 2.0 + MARK_DROP - MARK_RADIUS,
                               2 * MARK_RADIUS, 2 * MARK_RADIUS);
        GskRoundedRect dot;
        gtk_snapshot_push_rounded_clip(snapshot,
                                       gsk_rounded_rect_init_from_rect(&dot, &box, MARK_RADIUS));
        gtk_snapshot_append_color(snapshot, &color, &box);
        gtk_snapshot_pop(snapshot);
    }
}

static void finalize(GObject *object)
{
    DpLogSlider *self = DP_LOG_SLIDER(object);
    g_array_unref(self->marks);
    G_OBJECT_CLASS(dp_log_slider_parent_class)->finalize(object);
}

static void dp_log_slider_class_init(DpLogSliderClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
    GTK_WIDGET_CLASS(klass)->snapshot = snapshot_marks;
    GTK_RANGE_CLASS(klass)->change_value = change_value;
}

static void dp_log_slider_init(DpLogSlider *self)
{
    self->marks = g_array_new(FALSE, FALSE, sizeof(double));
    GtkEventController *presses = gtk_event_controller_legacy_new();
    gtk_event_controller_set_propagation_phase(presses, GTK_PHASE_CAPTURE);
    dp_observe(presses, "event", on_event, self);
    gtk_widget_add_controller(GTK_WIDGET(self), presses);
}

GtkWidget *dp_log_slider_new(const DpNumberField *field, gpointer owner, DpNotifier *notifier)
{
    DpLogSlider *self = g_object_new(DP_TYPE_LOG_SLIDER, "has-origin", FALSE, "hexpand", TRUE,
                                     "tooltip-text", _(field->tooltip), NULL);
    self->field = field;
    self->owner = owner;
    self->notifier = notifier;
    self->decades = gtk_range_get_adjustment(GTK_RANGE(self));
    g_autofree char *name = g_strdup_printf(_("%s slider"), _(field->name));
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
    self->value_handler = g_signal_connect(self, "value-changed", G_CALLBACK(on_value_set), NULL);
    return GTK_WIDGET(self);
}
