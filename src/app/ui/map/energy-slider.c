#include "app/ui/map/energy-slider.h"
#include "app/state/selection/energy-stops.h"
#include "app/state/signals.h"

#include <glib/gi18n.h>
#include <math.h>

/* Powers of ten, for a pendulum whose unit of energy is about 1. */
static const double LOWEST = -3, HIGHEST = 5;
/* Logical pixels. */
static const double SNAP_REACH = 3, MARK_RADIUS = 2.5, MARK_DROP = 14;

G_DECLARE_FINAL_TYPE(DpEnergySlider, dp_energy_slider, DP, ENERGY_SLIDER, GtkScale)

struct _DpEnergySlider {
    GtkScale parent_instance;
    DpSelection *selection;
    DpNotifier *notifier;
    GtkAdjustment *decades;
    gulong value_handler;
    GArray *marks; /* the energies of this model's maps */
};

G_DEFINE_FINAL_TYPE(DpEnergySlider, dp_energy_slider, GTK_TYPE_SCALE)

static void list_marks(DpEnergySlider *self, const Model *model)
{
    GListModel *maps = dp_document_get_maps(dp_selection_get_document(self->selection));
    g_array_set_size(self->marks, 0);
    for (guint i = 0; i < g_list_model_get_n_items(maps); i++) {
        g_autoptr(DpMap) map = g_list_model_get_item(maps, i);
        double energy = dp_map_get_energy(map);
        if (model_equal(dp_map_get_model(map), model))
            g_array_append_val(self->marks, energy);
    }
}

static void refresh(DpEnergySlider *self)
{
    DpMap *map = dp_selection_get_map(self->selection);
    double energy = dp_map_get_energy(map);
    double shift = round(log10(model_energy_unit(dp_map_get_model(map))));
    g_signal_handler_block(self, self->value_handler);
    gtk_adjustment_configure(self->decades, fmax(log10(energy), LOWEST + shift), LOWEST + shift,
                             HIGHEST + shift, 0.02, 0.1, 0);
    g_signal_handler_unblock(self, self->value_handler);
    list_marks(self, dp_map_get_model(map));

    g_autofree char *text = g_strdup_printf("%g", energy);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_VALUE_TEXT, text,
                                   -1);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static double confine(DpEnergySlider *self, double decades)
{
    return CLAMP(decades, gtk_adjustment_get_lower(self->decades),
                 gtk_adjustment_get_upper(self->decades));
}

static double find_stop(DpEnergySlider *self, GtkScrollType scroll, double decades)
{
    double now = gtk_adjustment_get_value(self->decades);
    if (scroll == GTK_SCROLL_JUMP || scroll == GTK_SCROLL_START || scroll == GTK_SCROLL_END) {
        double per_pixel = (HIGHEST - LOWEST) / MAX(gtk_widget_get_width(GTK_WIDGET(self)), 1);
        return dp_energy_snap(pow(10, confine(self, decades)), self->marks, SNAP_REACH * per_pixel);
    }
    gboolean leap = fabs(decades - now) > 2 * gtk_adjustment_get_step_increment(self->decades);
    double next = dp_energy_step(pow(10, now), self->marks, decades > now ? 1 : -1, leap);
    return confine(self, log10(next)) == log10(next)
               ? next
               : dp_energy_snap(pow(10, confine(self, log10(next))), self->marks, 0);
}

static void choose(DpEnergySlider *self, double energy)
{
    g_autoptr(GError) error = NULL;
    if (!dp_selection_set_energy(self->selection, energy, &error))
        dp_notify(self->notifier, "%s", error->message);
}

/* The knob moves only by following the selection. */
static gboolean change_value(GtkRange *range, GtkScrollType scroll, double decades)
{
    DpEnergySlider *self = DP_ENERGY_SLIDER(range);
    choose(self, find_stop(self, scroll, decades));
    return GDK_EVENT_STOP;
}

/* Assistive technology sets the value directly. */
static void on_value_set(DpEnergySlider *self)
{
    choose(self, dp_energy_snap(pow(10, gtk_adjustment_get_value(self->decades)), self->marks, 0));
}

static void snapshot_marks(GtkWidget *widget, GtkSnapshot *snapshot)
{
    DpEnergySlider *self = DP_ENERGY_SLIDER(widget);
    GTK_WIDGET_CLASS(dp_energy_slider_parent_class)->snapshot(widget, snapshot);

    GdkRectangle trough;
    gtk_range_get_range_rect(GTK_RANGE(self), &trough);
    GdkRGBA color;
    gtk_style_context_get_color(gtk_widget_get_style_context(widget), &color);
    for (guint i = 0; i < self->marks->len; i++) {
        double decades = confine(self, log10(g_array_index(self->marks, double, i)));
        double share = (decades - gtk_adjustment_get_lower(self->decades)) / (HIGHEST - LOWEST);
        if (gtk_widget_get_direction(widget) == GTK_TEXT_DIR_RTL)
            share = 1 - share;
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
    DpEnergySlider *self = DP_ENERGY_SLIDER(object);
    g_array_unref(self->marks);
    g_object_unref(self->selection);
    G_OBJECT_CLASS(dp_energy_slider_parent_class)->finalize(object);
}

static void dp_energy_slider_class_init(DpEnergySliderClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
    GTK_WIDGET_CLASS(klass)->snapshot = snapshot_marks;
    GTK_RANGE_CLASS(klass)->change_value = change_value;
}

static void dp_energy_slider_init(DpEnergySlider *self)
{
    self->marks = g_array_new(FALSE, FALSE, sizeof(double));
}

GtkWidget *dp_energy_slider_new(DpSelection *selection, DpNotifier *notifier)
{
    DpEnergySlider *self =
        g_object_new(dp_energy_slider_get_type(), "has-origin", FALSE, "tooltip-text",
                     _("Drag to Change the Energy\nDots mark your maps"), NULL);
    self->selection = g_object_ref(selection);
    self->notifier = notifier;
    self->decades = gtk_range_get_adjustment(GTK_RANGE(self));
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   _("Energy slider"), -1);
    self->value_handler = g_signal_connect(self, "value-changed", G_CALLBACK(on_value_set), NULL);
    dp_observe(selection, "notify::map", refresh, self);
    dp_observe(dp_document_get_maps(dp_selection_get_document(selection)), "items-changed", refresh,
               self);
    refresh(self);
    return GTK_WIDGET(self);
}
