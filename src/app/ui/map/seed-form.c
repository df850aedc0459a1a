#include "app/ui/map/seed-form.h"
#include "app/state/signals.h"
#include "app/ui/widgets/number-entry.h"

#include <glib/gi18n.h>

G_DECLARE_FINAL_TYPE(DpSeedForm, dp_seed_form, DP, SEED_FORM, GtkBox)

struct _DpSeedForm {
    GtkBox parent_instance;
    DpSelection *selection;
    PendulumPoint point;
    DpNumberEntry *angle, *momentum;
};

G_DEFINE_FINAL_TYPE(DpSeedForm, dp_seed_form, GTK_TYPE_BOX)

static double get(gpointer point, const DpNumberField *field)
{
    return G_STRUCT_MEMBER(double, point, field->offset);
}

static gboolean set(gpointer point, const DpNumberField *field, double value, GError **error)
{
    G_STRUCT_MEMBER(double, point, field->offset) = value;
    return TRUE;
}

static const DpNumberField ANGLE = {
    N_("Angle"),
    N_("The start’s place across the map, such as 0.5, pi/7 or 30deg"),
    get,
    set,
    offsetof(PendulumPoint, angle),
    .angular = TRUE,
    .on_map = TRUE};
static const DpNumberField MOMENTUM = {N_("Momentum"), N_("The start’s place up the map"), get, set,
                                       offsetof(PendulumPoint, momentum)};

static void seed(DpSeedForm *self)
{
    dp_selection_seed(self->selection, self->point);
}

static void dp_seed_form_class_init(DpSeedFormClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    g_type_ensure(DP_TYPE_NUMBER_ENTRY);
    gtk_widget_class_set_template_from_resource(widget_class, RESOURCE_PATH "/ui/seed-form.ui");
    gtk_widget_class_bind_template_child(widget_class, DpSeedForm, angle);
    gtk_widget_class_bind_template_child(widget_class, DpSeedForm, momentum);
    gtk_widget_class_bind_template_callback(widget_class, seed);
}

static void dp_seed_form_init(DpSeedForm *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}

GtkWidget *dp_seed_form_new(DpSelection *selection, GSettings *settings, DpNotifier *notifier)
{
    DpSeedForm *self = g_object_new(dp_seed_form_get_type(), NULL);
    self->selection = selection;
    dp_number_entry_bind(self->angle, settings, notifier, &ANGLE, &self->point);
    dp_number_entry_bind(self->momentum, settings, notifier, &MOMENTUM, &self->point);
    dp_observe(self->angle, "entered", seed, self);
    dp_observe(self->momentum, "entered", seed, self);
    return GTK_WIDGET(self);
}
