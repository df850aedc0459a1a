#include "app/ui/map/energy-bar.h"
#include "app/state/live/filler.h"
#include "app/state/signals.h"
#include "app/ui/map/energy-slider.h"
#include "app/ui/map/map-list.h"
#include "app/ui/widgets/number-entry.h"

#include <adwaita.h>
#include <glib/gi18n.h>
#include <math.h>

/* Each step of the progress bar costs a layout. */
static const double PROGRESS_STEPS = 40;

G_DECLARE_FINAL_TYPE(DpEnergyBar, dp_energy_bar, DP, ENERGY_BAR, GtkBox)

struct _DpEnergyBar {
    GtkBox parent_instance;
    DpNumberEntry *energy;
    GtkPopover *maps;
    AdwBin *slider;
    GtkStack *fill;
    GtkProgressBar *progress;
};

G_DEFINE_FINAL_TYPE(DpEnergyBar, dp_energy_bar, GTK_TYPE_BOX)

static double get_energy(gpointer selection, const DpField *field)
{
    return dp_map_get_energy(dp_selection_get_map(selection));
}

static gboolean set_energy(gpointer selection, const DpField *field, double energy, GError **error)
{
    return dp_selection_set_energy(selection, energy, error);
}

static const DpField ENERGY = {N_("Energy"), N_("Type an energy to see its map"), get_energy,
                               set_energy};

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
    gtk_widget_class_bind_template_child(widget_class, DpEnergyBar, maps);
    gtk_widget_class_bind_template_child(widget_class, DpEnergyBar, slider);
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
    dp_observe(workspace->selection, "notify::map", dp_number_entry_refresh, self->energy);
    dp_observe(self->energy, "entered", drop_focus, self);
    gtk_popover_set_child(self->maps, dp_map_list_new(workspace->selection, workspace->settings,
                                                      workspace->autosave));
    adw_bin_set_child(self->slider,
                      dp_energy_slider_new(workspace->selection, workspace->notifier));
    dp_observe(workspace->filler, "changed", follow_filler, self);
    return GTK_WIDGET(self);
}
