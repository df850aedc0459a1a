#include "app/ui/measurement/measurement-view.h"
#include "app/state/signals.h"
#include "app/ui/analysis/progress-row.h"
#include "app/ui/measurement/fit-summary.h"
#include "app/ui/measurement/format-form.h"
#include "app/ui/measurement/replay-controls.h"
#include "app/ui/measurement/replay-graphs.h"
#include "app/ui/measurement/replay-stage.h"
#include "app/ui/setup/model-files.h"
#include "app/ui/widgets/file-dialog.h"
#include "app/ui/widgets/label.h"

#include <adwaita.h>
#include <glib/gi18n.h>

G_DECLARE_FINAL_TYPE(DpMeasurementView, dp_measurement_view, DP, MEASUREMENT_VIEW, AdwBin)

struct _DpMeasurementView {
    AdwBin parent_instance;
    DpWorkspace *workspace;
    DpMeasurement *measurement;

    GtkStack *pages;
    GtkLabel *name, *reading, *refused, *refusal;
    GtkPopover *popover;
    GtkWidget *fit, *fitted_buttons, *map_button;
    AdwBin *form, *refused_form, *progress, *summary, *graphs;
    GtkBox *replay;
};

G_DEFINE_FINAL_TYPE(DpMeasurementView, dp_measurement_view, ADW_TYPE_BIN)

static void refresh(DpMeasurementView *self)
{
    const DpMeasurementInfo *info = dp_measurement_get_info(self->measurement);
    DpMeasurementStage stage = dp_measurement_get_stage(self->measurement);
    g_autofree char *name = g_filename_display_basename(info->path ? info->path : "");
    dp_label_printf(self->name, "%s", name);
    dp_label_printf(self->reading, _("Reading %s"), name);
    dp_label_printf(self->refused, _("%s cannot be used"), name);
    g_autofree char *refusal = dp_sentence_from(info->refusal ? info->refusal : "");
    dp_label_printf(self->refusal, "%s", refusal);

    gtk_widget_set_visible(self->fitted_buttons, stage == DP_MEASUREMENT_FITTED);
    if (stage == DP_MEASUREMENT_FITTED && gtk_widget_is_focus(self->fit))
        gtk_widget_grab_focus(self->map_button);
    gtk_widget_set_visible(self->fit, stage != DP_MEASUREMENT_FITTED);
    static const char *const PAGES[] = {"empty", "reading", "refused", "open"};
    if (stage < DP_MEASUREMENT_READ)
        gtk_popover_popdown(self->popover);
    gtk_stack_set_visible_child_name(self->pages, PAGES[MIN(stage, DP_MEASUREMENT_READ)]);
}

static void fit(DpMeasurementView *self)
{
    dp_measurement_fit(self->measurement);
}

static void cancel(DpMeasurementView *self)
{
    dp_measurement_cancel(self->measurement);
}

static void play(GtkWidget *widget, const char *action, GVariant *parameter)
{
    DpReplay *replay = dp_measurement_get_replay(DP_MEASUREMENT_VIEW(widget)->measurement);
    dp_replay_set_playing(replay, !dp_replay_get_playing(replay));
}

static void show_on_map(DpMeasurementView *self)
{
    dp_measurement_adopt_model(self->measurement);
    gtk_widget_activate_action(GTK_WIDGET(self), "win.view", "s", "map");
}

static void save_model(DpMeasurementView *self)
{
    if (!dp_measurement_get_current_fit(self->measurement))
        dp_measurement_adopt_model(self->measurement);
    dp_model_ask_to_save(self->workspace, GTK_WIDGET(self));
}

static void dispose(GObject *object)
{
    G_OBJECT_CLASS(dp_measurement_view_parent_class)->dispose(object);
    g_clear_object(&DP_MEASUREMENT_VIEW(object)->workspace);
}

static void dp_measurement_view_class_init(DpMeasurementViewClass *klass)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = dispose;
    gtk_widget_class_install_action(widget, "view.play", NULL, play);
    gtk_widget_class_set_template_from_resource(widget, RESOURCE_PATH "/ui/measurement-view.ui");
    gtk_widget_class_bind_template_child(widget, DpMeasurementView, pages);
    gtk_widget_class_bind_template_child(widget, DpMeasurementView, name);
    gtk_widget_class_bind_template_child(widget, DpMeasurementView, reading);
    gtk_widget_class_bind_template_child(widget, DpMeasurementView, refused);
    gtk_widget_class_bind_template_child(widget, DpMeasurementView, refusal);
    gtk_widget_class_bind_template_child(widget, DpMeasurementView, popover);
    gtk_widget_class_bind_template_child(widget, DpMeasurementView, fit);
    gtk_widget_class_bind_template_child(widget, DpMeasurementView, fitted_buttons);
    gtk_widget_class_bind_template_child(widget, DpMeasurementView, map_button);
    gtk_widget_class_bind_template_child(widget, DpMeasurementView, form);
    gtk_widget_class_bind_template_child(widget, DpMeasurementView, refused_form);
    gtk_widget_class_bind_template_child(widget, DpMeasurementView, progress);
    gtk_widget_class_bind_template_child(widget, DpMeasurementView, summary);
    gtk_widget_class_bind_template_child(widget, DpMeasurementView, graphs);
    gtk_widget_class_bind_template_child(widget, DpMeasurementView, replay);
    gtk_widget_class_bind_template_callback(widget, fit);
    gtk_widget_class_bind_template_callback(widget, cancel);
    gtk_widget_class_bind_template_callback(widget, show_on_map);
    gtk_widget_class_bind_template_callback(widget, save_model);
}

static void dp_measurement_view_init(DpMeasurementView *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}

GtkWidget *dp_measurement_view_new(DpWorkspace *workspace)
{
    DpMeasurementView *self = g_object_new(dp_measurement_view_get_type(), NULL);
    self->workspace = g_object_ref(workspace);
    DpMeasurement *measurement = self->measurement = workspace->measurement;
    DpReplay *replay = dp_measurement_get_replay(measurement);
    Batch *batch = ((DpAnalysis *)measurement)->batch;

    adw_bin_set_child(self->form, dp_format_form_new(measurement));
    adw_bin_set_child(self->refused_form, dp_format_form_new(measurement));
    adw_bin_set_child(self->progress, dp_progress_row_new(batch, _("Fitting")));
    adw_bin_set_child(self->summary, dp_fit_summary_new(measurement));
    adw_bin_set_child(self->graphs, dp_replay_graphs_new(measurement, workspace->settings));
    gtk_box_prepend(self->replay, dp_replay_stage_new(measurement));
    gtk_box_insert_child_after(GTK_BOX(gtk_widget_get_parent(GTK_WIDGET(self->replay))),
                               dp_replay_controls_new(replay), GTK_WIDGET(self->replay));
    dp_observe(measurement, "changed", refresh, self);
    refresh(self);
    return GTK_WIDGET(self);
}

/* Actions */

static const char MEASUREMENT_KEY[] = "dp-measurement";

void dp_measurement_open_in_window(gpointer window, const char *path)
{
    dp_measurement_open(g_object_get_data(window, MEASUREMENT_KEY), path);
    g_action_group_activate_action(window, "system", g_variant_new_string("double"));
    g_action_group_activate_action(window, "view", g_variant_new_string("measurement"));
}

static void ask_to_open(GtkWidget *window)
{
    dp_file_dialog_show(window, &(DpFileRequest){DP_FILE_OPEN, _("Open Measurement")},
                        dp_measurement_open_in_window);
}

static void open_at(GtkWidget *window, GVariant *path)
{
    dp_measurement_open_in_window(window, g_variant_get_string(path, NULL));
}

void dp_measurement_add_actions(DpMeasurement *measurement, GtkApplicationWindow *window)
{
    g_autoptr(GSimpleAction) ask = g_simple_action_new("open-measurement", NULL);
    g_autoptr(GSimpleAction) at = g_simple_action_new("open-measurement-at", G_VARIANT_TYPE_STRING);
    dp_observe(ask, "activate", ask_to_open, window);
    dp_observe(at, "activate", open_at, window);
    g_object_set_data(G_OBJECT(window), MEASUREMENT_KEY, measurement);
    g_action_map_add_action(G_ACTION_MAP(window), G_ACTION(ask));
    g_action_map_add_action(G_ACTION_MAP(window), G_ACTION(at));
}
