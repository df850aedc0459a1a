#include "app/ui/setup/setup-form.h"
#include "app/state/signals.h"
#include "app/ui/widgets/label.h"
#include "app/ui/widgets/log-slider.h"

#include <glib/gi18n.h>
#include <math.h>

enum {
    ENTRY_CHARS = 8
};

/* A slider reaches this factor to either side of a power of ten. */
static const double SLIDER_REACH = 20;

typedef struct {
    DpNumberField field;
    const ModelParameter *parameter;
    DpLogSlider *slider;
    double middle; /* of the slider */
} Slider;

typedef struct {
    GtkLabel *label;
    const char *si;
    gboolean angular;
} Unit;

struct _DpSetupForm {
    AdwBin parent_instance;
    gpointer owner;
    DpPlayer *player;
    GSettings *settings;
    DpNotifier *notifier;

    GtkBox *sections, *section;
    GtkSizeGroup *names, *unit_labels; /* of the latest section */
    GPtrArray *entries;                /* DpNumberEntry, borrowed */
    GPtrArray *sliders;
    GArray *units;
};

G_DEFINE_FINAL_TYPE(DpSetupForm, dp_setup_form, ADW_TYPE_BIN)

static guint refresh_signal;

gpointer dp_setup_form_get_owner(DpSetupForm *self)
{
    return self->owner;
}

/* The scale shifts only for a value that was typed beyond its ends. */
static void refresh_slider(DpSetupForm *self, Slider *slider)
{
    double value = slider->field.get(self->owner, &slider->field);
    if (value > 0 && fabs(log(value / slider->middle)) > log(SLIDER_REACH) + 1e-9)
        slider->middle = pow(10, round(log10(value)));
    dp_log_slider_refresh(slider->slider,
                          (DpSliderRange){slider->middle / SLIDER_REACH,
                                          slider->middle * SLIDER_REACH,
                                          slider->parameter->range != RANGE_POSITIVE});
}

static void refresh_units(DpSetupForm *self)
{
    gboolean si = g_settings_get_boolean(self->settings, "si-units");
    const char *angle = g_settings_get_boolean(self->settings, "degrees") ? "°" : "rad";
    for (guint i = 0; i < self->units->len; i++) {
        const Unit *unit = &g_array_index(self->units, Unit, i);
        dp_label_printf(unit->label, "%s%s", unit->angular ? angle : "", unit->si);
        gtk_widget_set_visible(GTK_WIDGET(unit->label), si);
    }
}

void dp_setup_form_refresh(DpSetupForm *self)
{
    if (!gtk_widget_get_mapped(GTK_WIDGET(self)))
        return;
    for (guint i = 0; i < self->entries->len; i++)
        dp_number_entry_refresh(self->entries->pdata[i]);
    for (guint i = 0; i < self->sliders->len; i++)
        refresh_slider(self, self->sliders->pdata[i]);
    refresh_units(self);
    g_signal_emit(self, refresh_signal, 0);
}

void dp_setup_form_refuse(DpSetupForm *self, const GError *error)
{
    dp_notify(self->notifier, _("Not changed: %s"), error->message);
    dp_setup_form_refresh(self);
}

/* A pose that moved under the user's fingers could not be typed over. */
static void on_moved(DpSetupForm *self)
{
    if (!dp_player_get_playing(self->player))
        dp_setup_form_refresh(self);
}

void dp_setup_form_add_section(DpSetupForm *self, const char *title, GtkWidget *suffix)
{
    GtkBox *header = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 12));
    GtkWidget *label = dp_label_new(title, "heading");
    gtk_widget_set_hexpand(label, TRUE);
    gtk_box_append(header, label);
    if (suffix)
        gtk_box_append(header, suffix);

    self->section = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 4));
    gtk_box_append(self->section, GTK_WIDGET(header));
    gtk_box_append(self->sections, GTK_WIDGET(self->section));
    g_clear_object(&self->names);
    g_clear_object(&self->unit_labels);
    self->names = gtk_size_group_new(GTK_SIZE_GROUP_HORIZONTAL);
    self->unit_labels = gtk_size_group_new(GTK_SIZE_GROUP_HORIZONTAL);
}

GtkWidget *dp_setup_form_add_row(DpSetupForm *self, const char *name, GtkWidget *control)
{
    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    GtkWidget *label = dp_label_new(name, NULL);
    gtk_size_group_add_widget(self->names, label);
    gtk_widget_set_hexpand(control, TRUE);
    gtk_box_append(GTK_BOX(row), label);
    gtk_box_append(GTK_BOX(row), control);
    gtk_box_append(self->section, row);
    return row;
}

GtkWidget *dp_setup_form_add_setting(DpSetupForm *self, const char *key, const char *name,
                                     const char *tooltip)
{
    GtkWidget *button = g_object_new(GTK_TYPE_CHECK_BUTTON, "label", name, "tooltip-text", tooltip,
                                     "focus-on-click", FALSE, NULL);
    g_settings_bind(self->settings, key, button, "active", G_SETTINGS_BIND_DEFAULT);
    gtk_box_append(self->section, button);
    return button;
}

static GtkWidget *make_entry(DpSetupForm *self, const DpNumberField *field)
{
    DpNumberEntry *entry = g_object_new(DP_TYPE_NUMBER_ENTRY, "valign", GTK_ALIGN_CENTER, NULL);
    gtk_editable_set_width_chars(GTK_EDITABLE(entry), ENTRY_CHARS);
    gtk_editable_set_max_width_chars(GTK_EDITABLE(entry), ENTRY_CHARS);
    if (field->optional)
        gtk_entry_set_placeholder_text(GTK_ENTRY(entry), _("automatic"));
    dp_number_entry_bind(entry, self->settings, self->notifier, field, self->owner);
    if (field->angular) /* so that the rest of the pose is as shown */
        dp_observe(entry, "edited", dp_player_stop, self->player);
    g_ptr_array_add(self->entries, entry);
    return GTK_WIDGET(entry);
}

static GtkWidget *make_unit(DpSetupForm *self, const char *si, gboolean angular)
{
    GtkWidget *label = dp_label_new(NULL, "unit");
    g_array_append_vals(self->units, &(Unit){GTK_LABEL(label), si, angular}, 1);
    return label;
}

GtkWidget *dp_setup_form_add_fields(DpSetupForm *self, const DpNumberField *fields, int count,
                                    const char *unit)
{
    GtkWidget *row = dp_setup_form_add_row(self, _(fields[0].name), make_entry(self, fields));
    for (int i = 1; i < count; i++) {
        GtkWidget *label = dp_label_new(_(fields[i].name), NULL);
        GtkWidget *entry = make_entry(self, &fields[i]);
        gtk_widget_set_margin_start(label, 6);
        gtk_widget_set_hexpand(entry, TRUE);
        gtk_size_group_add_widget(self->names, label);
        gtk_box_append(GTK_BOX(row), label);
        gtk_box_append(GTK_BOX(row), entry);
    }
    GtkWidget *label = make_unit(self, unit, fields[0].angular);
    gtk_size_group_add_widget(self->unit_labels, label);
    gtk_box_append(GTK_BOX(row), label);
    return row;
}

/* The wheel scrolls the form, and not whichever slider passes under the pointer. */
static void ignore_wheel(GtkWidget *slider)
{
    g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(slider);
    for (guint i = 0; i < g_list_model_get_n_items(controllers); i++) {
        g_autoptr(GtkEventController) controller = g_list_model_get_item(controllers, i);
        if (GTK_IS_EVENT_CONTROLLER_SCROLL(controller))
            gtk_event_controller_set_propagation_phase(controller, GTK_PHASE_NONE);
    }
}

/* For the default pendulum: light friction, and the inertia of a bar. */
static double typical_value(const ModelParameter *parameter)
{
    if (parameter->dissipates)
        return 0.01;
    return parameter->of_shape && parameter->range == RANGE_NOT_NEGATIVE ? 0.1 : 1;
}

GtkWidget *dp_setup_form_add_parameter(DpSetupForm *self, int parameter, DpNumberField field)
{
    const ModelParameter *row_of_table = &MODEL_PARAMETERS[parameter];
    field.name = field.name ? field.name : row_of_table->label;
    field.tooltip = field.tooltip ? field.tooltip : row_of_table->description;
    Slider *slider = g_memdup2(
        &(Slider){field, row_of_table, .middle = typical_value(row_of_table)}, sizeof *slider);
    g_ptr_array_add(self->sliders, slider);

    GtkWidget *scale = dp_log_slider_new(&slider->field, self->owner, self->notifier);
    slider->slider = DP_LOG_SLIDER(scale);
    ignore_wheel(scale);
    if (parameter == PARAMETER_gravity)
        g_array_append_vals(dp_log_slider_get_marks(slider->slider), &(double){EARTH_GRAVITY}, 1);

    /* The name stands above the slider, which would be too short beside it. */
    GtkGrid *row = g_object_new(GTK_TYPE_GRID, "column-spacing", 6, NULL);
    GtkWidget *unit = make_unit(self, row_of_table->unit, FALSE);
    gtk_widget_set_halign(unit, GTK_ALIGN_END);
    gtk_grid_attach(row, dp_label_new(_(field.name), "parameter"), 0, 0, 1, 1);
    gtk_grid_attach(row, scale, 0, 1, 2, 1);
    gtk_grid_attach(row, make_entry(self, &slider->field), 2, 0, 1, 2);
    gtk_grid_attach(row, unit, 1, 0, 1, 1);
    gtk_box_append(self->section, GTK_WIDGET(row));
    return GTK_WIDGET(row);
}

static void finalize(GObject *object)
{
    DpSetupForm *self = DP_SETUP_FORM(object);
    g_clear_object(&self->names);
    g_clear_object(&self->unit_labels);
    g_ptr_array_unref(self->entries);
    g_ptr_array_unref(self->sliders);
    g_array_unref(self->units);
    G_OBJECT_CLASS(dp_setup_form_parent_class)->finalize(object);
}

static void dp_setup_form_class_init(DpSetupFormClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
    refresh_signal = dp_signal_new(klass, "refresh");
}

static void dp_setup_form_init(DpSetupForm *self)
{
    self->entries = g_ptr_array_new();
    self->sliders = g_ptr_array_new_with_free_func(g_free);
    self->units = g_array_new(FALSE, FALSE, sizeof(Unit));
    self->sections = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 12));
    gtk_widget_add_css_class(GTK_WIDGET(self->sections), "setup");
    GtkWidget *viewport =
        g_object_new(GTK_TYPE_VIEWPORT, "child", self->sections, "scroll-to-focus", TRUE, NULL);
    adw_bin_set_child(ADW_BIN(self), g_object_new(GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy",
                                                  GTK_POLICY_NEVER, "child", viewport, NULL));
}

DpSetupForm *dp_setup_form_new(gpointer owner, DpPlayer *player, GSettings *settings,
                               DpNotifier *notifier)
{
    DpSetupForm *self = g_object_new(DP_TYPE_SETUP_FORM, NULL);
    self->owner = owner;
    self->player = player;
    self->settings = settings;
    self->notifier = notifier;
    g_signal_connect_after(self, "map", G_CALLBACK(dp_setup_form_refresh), NULL);
    dp_observe(player, "moved", on_moved, self);
    dp_observe(player, "notify::playing", dp_setup_form_refresh, self);
    dp_observe(settings, "changed::si-units", refresh_units, self);
    dp_observe(settings, "changed::degrees", refresh_units, self);
    return self;
}
