#include "app/ui/map/energy-bar.h"
#include "app/state/live/filler.h"
#include "app/state/signals.h"
#include "app/ui/widgets/log-slider.h"

#include <adwaita.h>
#include <glib/gi18n.h>
#include <math.h>

/* Each step of the progress bar costs a layout. */
static const double PROGRESS_STEPS = 40;

G_DECLARE_FINAL_TYPE(DpEnergyBar, dp_energy_bar, DP, ENERGY_BAR, GtkBox)

struct _DpEnergyBar {
    GtkBox parent_instance;
    DpSelection *selection;
    DpLogSlider *slider;
    Model marked; /* the model whose maps the slider marks */

    DpNumberEntry *energy;
    GtkWidget *unit;
    AdwBin *slider_bin;
    GtkStack *fill;
    GtkProgressBar *progress;
};

G_DEFINE_FINAL_TYPE(DpEnergyBar, dp_energy_bar, GTK_TYPE_BOX)

static double get_energy(gpointer selection, const DpNumberField *field)
{
    return dp_map_get_energy(dp_selection_get_map(selection));
}

static gboolean set_energy(gpointer selection, const DpNumberField *field, double energy,
                           GError **error)
{
    return dp_selection_set_energy(selection, energy, error);
}

static const DpNumberField ENERGY = {N_("Energy"), N_("Type an energy to see its map"), get_energy,
                                     set_energy};

static void mark_maps(DpEnergyBar *self)
{
    GListModel *maps = dp_document_get_maps(dp_selection_get_document(self->selection));
    GArray *marks = dp_log_slider_get_marks(self->slider);
    self->marked = *dp_map_get_model(dp_selection_get_map(self->selection));
    g_array_set_size(marks, 0);
    for (guint i = 0; i < g_list_model_get_n_items(maps); i++) {
        g_autoptr(DpMap) map = g_list_model_get_item(maps, i);
        double energy = dp_map_get_energy(map);
        if (model_equal(dp_map_get_model(map), &self->marked))
            g_array_append_val(marks, energy);
    }
    gtk_widget_queue_draw(GTK_WIDGET(self->slider));
}

static void follow_map(DpEnergyBar *self)
{
    const Model *model = dp_map_get_model(dp_selection_get_map(self->selection));
    if (!model_equal(model, &self->marked))
        mark_maps(self);
    double unit = pow(10, round(log10(model_energy_unit(model))));
    dp_log_slider_refresh(self->slider,
                          (DpSliderRange){DP_LOWEST_ENERGY * unit, DP_HIGHEST_ENERGY * unit});
    dp_number_entry_refresh(self->energy);
}

/* With the focus out of the entry, Space starts the pendulum. */
static void drop_focus(DpEnergyBar *self)
{
    gtk_root_set_focus(gtk_widget_get_root(GTK_WIDGET(self)), NULL);
}

static void follow_filler(DpEnergyBar *self, DpFiller *filler)
{
    double fraction = round(PROGRESS_STEPS * dp_filler_get_progress(filler)) / PROGRESS_STEPS;
    if (fraction != gtk_progress_bar_get_fraction(self->progress))
        gtk_progress_bar_set_fraction(self->progress, fraction);
    gtk_stack_set_visible_child_name(self->fill, dp_filler_is_busy(filler) ? "busy" : "idle");
}

static void dp_energy_bar_class_init(DpEnergyBarClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    g_type_ensure(DP_TYPE_NUMBER_ENTRY);
    gtk_widget_class_set_template_from_resource(widget_class, RESOURCE_PATH "/ui/energy-bar.ui");
    gtk_widget_class_bind_template_child(widget_class, DpEnergyBar, energy);
    gtk_widget_class_bind_template_child(widget_class, DpEnergyBar, unit);
    gtk_widget_class_bind_template_child(widget_class, DpEnergyBar, slider_bin);
    gtk_widget_class_bind_template_child(widget_class, DpEnergyBar, fill);
    gtk_widget_class_bind_template_child(widget_class, DpEnergyBar, progress);
}

static void dp_energy_bar_init(DpEnergyBar *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}

GtkWidget *dp_energy_bar_new(DpWorkspace *workspace)
{
    DpEnergyBar *self = g_object_new(dp_energy_bar_get_type(), NULL);
    dp_number_entry_bind(self->energy, workspace->settings, workspace->notifier, &ENERGY,
                         workspace->selection);
    gtk_editable_set_width_chars(GTK_EDITABLE(self->energy), 6);
    gtk_editable_set_max_width_chars(GTK_EDITABLE(self->energy), 8);
    dp_observe(self->energy, "entered", drop_focus, self);
    g_settings_bind(workspace->settings, "si-units", self->unit, "visible", G_SETTINGS_BIND_GET);

    GtkWidget *slider = dp_log_slider_new(&ENERGY, workspace->selection, workspace->notifier);
    gtk_widget_set_tooltip_text(slider, _("Drag to Change the Energy\nDots mark your maps"));
    adw_bin_set_child(self->slider_bin, slider);
    self->slider = DP_LOG_SLIDER(slider);
    self->selection = workspace->selection;
    dp_observe(workspace->selection, "notify::map", follow_map, self);
    dp_observe(dp_document_get_maps(workspace->document), "items-changed", mark_maps, self);
    follow_map(self);
    dp_observe(workspace->filler, "changed", follow_filler, self);
    return GTK_WIDGET(self);
}
