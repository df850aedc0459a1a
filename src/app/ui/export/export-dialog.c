#include "app/ui/export/export-dialog.h"
#include "app/state/signals.h"
#include "app/ui/export/export.h"
#include "app/ui/export/figure-form.h"
#include "app/ui/export/job-progress.h"
#include "app/ui/export/panel-chooser.h"
#include "app/ui/export/preview.h"

#include <glib/gi18n.h>

enum {
    TYPING_MILLISECONDS = 250,
    /* While results arrive, the preview follows them this often. */
    FOLLOWING_MILLISECONDS = 1000,
};

G_DECLARE_FINAL_TYPE(DpExportDialog, dp_export_dialog, DP, EXPORT_DIALOG, AdwWindow)

struct _DpExportDialog {
    AdwWindow parent_instance;
    DpExportScope scope;
    GSettings *settings;
    GPtrArray *offered; /* DpSubject */
    const DpSubject *subject;
    DpBackdropCache *backdrops;
    gboolean closed;

    DpExportJob *drawing, *saving;
    gboolean outdated; /* the preview that is being drawn */
    gboolean has_figure, has_message;
    guint timer;

    DpPreview *preview;
    GtkLabel *status;
    DpJobProgress *progress;
    GtkWidget *export, *buttons, *choices;
    GtkDropDown *subjects;
    DpPanelChooser *panels, *fractal_panels;
    DpFigureForm *form;
};

G_DEFINE_FINAL_TYPE(DpExportDialog, dp_export_dialog, ADW_TYPE_WINDOW)

static void update_sensitivity(DpExportDialog *self)
{
    gtk_widget_set_sensitive(self->export, self->has_figure && !self->saving);
    gtk_widget_set_sensitive(self->buttons, self->has_figure && !self->saving);
    gtk_widget_set_sensitive(self->choices, !self->saving);
    gtk_widget_set_visible(self->buttons, !self->saving);
}

static void show_absence(DpExportDialog *self, const char *reason)
{
    self->has_figure = FALSE;
    dp_preview_set_message(self->preview, reason);
    dp_preview_set_busy(self->preview, FALSE);
    gtk_label_set_text(self->status, "");
    update_sensitivity(self);
}

static DpPanelChooser *get_panel_chooser(DpExportDialog *self)
{
    if (self->subject->traits & DP_SUBJECT_FRACTAL_ZOOMS)
        return self->fractal_panels;
    return self->subject->traits & DP_SUBJECT_PANELS ? self->panels : NULL;
}

/* NULL if the panels cannot be had, and then the preview says why. */
static DpExport *make_export(DpExportDialog *self)
{
    g_autoptr(DpExport) export = dp_export_new(&self->scope, self->subject);
    g_autoptr(GError) error = NULL;
    export->backdrops = self->backdrops;
    DpPanelChooser *panels = get_panel_chooser(self);
    if (panels && !dp_panel_chooser_read(panels, export, &error)) {
        show_absence(self, error->message);
        return NULL;
    }
    return g_steal_pointer(&export);
}

static DpExportDone show_preview;

static void draw_preview(DpExportDialog *self)
{
    g_clear_handle_id(&self->timer, g_source_remove);
    self->outdated = self->drawing || self->saving;
    DpExport *export = self->outdated || self->closed ? NULL : make_export(self);
    if (export)
        self->drawing = dp_export_start(export, DP_EXPORT_PREVIEW, NULL, self, show_preview);
}

static void show_preview(gpointer dialog, const DpExportOutcome *outcome)
{
    DpExportDialog *self = dialog;
    self->drawing = NULL;
    if (self->closed)
        return;
    if (outcome->succeeded) {
        self->has_figure = TRUE;
        dp_preview_set_texture(self->preview, outcome->preview);
        if (!self->has_message)
            gtk_label_set_text(self->status, outcome->message);
        update_sensitivity(self);
    } else if (!outcome->cancelled) {
        show_absence(self, outcome->message);
    }
    if (!self->outdated && !outcome->cancelled)
        dp_preview_set_busy(self->preview, FALSE);
    if (self->outdated)
        draw_preview(self);
}

static gboolean on_timer(gpointer dialog)
{
    DP_EXPORT_DIALOG(dialog)->timer = 0;
    draw_preview(dialog);
    return G_SOURCE_REMOVE;
}

static void on_results_changed(DpExportDialog *self)
{
    if (!self->timer && !self->closed)
        self->timer = g_timeout_add(FOLLOWING_MILLISECONDS, on_timer, self);
}

/* What was last done stands under the preview until the user chooses something else. */
static void set_message(DpExportDialog *self, const char *message)
{
    self->has_message = message != NULL;
    if (message)
        gtk_label_set_text(self->status, message);
    const char *classes[] = {message ? "heading" : "dim-label", "numeric", NULL};
    gtk_widget_set_css_classes(GTK_WIDGET(self->status), classes);
}

static void on_options_changed(DpExportDialog *self)
{
    if (self->closed)
        return;
    set_message(self, NULL);
    dp_preview_set_busy(self->preview, TRUE);
    draw_preview(self);
}

/* Panels take long to compute, so those of half-typed energies are not waited for. */
static void on_panels_changed(DpExportDialog *self)
{
    if (self->drawing)
        dp_export_job_cancel(self->drawing);
    set_message(self, NULL);
    dp_preview_set_busy(self->preview, TRUE);
    g_clear_handle_id(&self->timer, g_source_remove);
    self->timer = g_timeout_add(TYPING_MILLISECONDS, on_timer, self);
}

/* Trajectories thin out in a zoom, and the backdrop that fills it on the screen should go along. */
static void on_zooms_chosen(DpExportDialog *self)
{
    if (g_settings_get_boolean(self->scope.workspace->settings, "backdrop"))
        g_settings_set_boolean(self->settings, "backdrop", TRUE);
}

static void choose_subject(DpExportDialog *self)
{
    self->subject = self->offered->pdata[gtk_drop_down_get_selected(self->subjects)];
    if (self->subject->traits & DP_SUBJECT_MOVES)
        dp_player_stop(dp_systems_get_player(self->scope.systems));
    DpPanelChooser *choosers[] = {self->panels, self->fractal_panels};
    for (size_t i = 0; i < G_N_ELEMENTS(choosers); i++)
        gtk_widget_set_visible(gtk_widget_get_parent(GTK_WIDGET(choosers[i])),
                               choosers[i] == get_panel_chooser(self));
    dp_figure_form_set_traits(self->form, self->subject->traits);
    if (self->drawing)
        dp_export_job_cancel(self->drawing);
    on_options_changed(self);
}

static void on_saved(gpointer dialog, const DpExportOutcome *outcome)
{
    DpExportDialog *self = dialog;
    self->saving = NULL;
    if (self->closed || (outcome->succeeded && outcome->kind == DP_EXPORT_FIGURE)) {
        dp_notify(self->scope.workspace->notifier, "%s", outcome->message);
        if (!self->closed)
            gtk_window_destroy(dialog);
        return;
    }
    dp_job_progress_set_job(self->progress, NULL, NULL);
    set_message(self, outcome->message);
    update_sensitivity(self);
    gtk_widget_grab_focus(self->export);
    if (self->outdated)
        draw_preview(self);
}

static void save(DpExportDialog *self, DpExportKind kind, const char *path, const char *title)
{
    DpExport *export = make_export(self);
    if (!export)
        return;
    set_message(self, "");
    self->saving = dp_export_start(export, kind, path, self, on_saved);
    dp_job_progress_set_job(self->progress, self->saving, title);
    update_sensitivity(self);
    gtk_widget_child_focus(GTK_WIDGET(self->progress), GTK_DIR_TAB_FORWARD);
}

static void save_figure(gpointer self, const char *path)
{
    save(self, DP_EXPORT_FIGURE, path, _("Exporting the figure"));
}

static void save_numbers(gpointer self, const char *path)
{
    save(self, DP_EXPORT_NUMBERS, path, _("Saving the numbers"));
}

static void ask_for_figure(DpExportDialog *self)
{
    dp_figure_form_commit(self->form);
    g_autoptr(DpExport) export = make_export(self);
    if (!export)
        return;
    const char *extension = figure_format_extension(export->options.format);
    g_autofree char *name = dp_export_suggest_name(export, extension);
    g_autofree char *kind = g_ascii_strup(extension, -1);
    DpFileRequest request = {DP_FILE_SAVE, _("Save the Figure"), name, kind, extension};
    dp_file_dialog_show(self, &request, save_figure);
}

static void ask_for_numbers(DpExportDialog *self)
{
    dp_figure_form_commit(self->form);
    g_autoptr(DpExport) export = make_export(self);
    if (export)
        dp_export_ask_for_table(export, _("Save the Numbers as .csv or .npy"), self,
                                GTK_WINDOW(self), save_numbers);
}

static void copy_picture(DpExportDialog *self)
{
    dp_figure_form_commit(self->form);
    save(self, DP_EXPORT_CLIPBOARD, NULL, _("Drawing the picture"));
}

static void copy_command(DpExportDialog *self)
{
    dp_figure_form_commit(self->form);
    g_autoptr(DpExport) export = make_export(self);
    g_autofree char *message = export ? dp_export_copy_command(export) : NULL;
    set_message(self, message);
}

/* Only the user's closing cancels: Quit waits for the file. */
static gboolean close_request(GtkWindow *window)
{
    if (DP_EXPORT_DIALOG(window)->saving)
        dp_export_job_cancel(DP_EXPORT_DIALOG(window)->saving);
    return GTK_WINDOW_CLASS(dp_export_dialog_parent_class)->close_request(window);
}

/* A job keeps the dialog alive for longer than its window and its parent. */
static void unrealize(GtkWidget *widget)
{
    DpExportDialog *self = DP_EXPORT_DIALOG(widget);
    self->closed = TRUE;
    g_clear_handle_id(&self->timer, g_source_remove);
    if (self->drawing)
        dp_export_job_cancel(self->drawing);
    gtk_window_set_transient_for(GTK_WINDOW(self), NULL);
    GTK_WIDGET_CLASS(dp_export_dialog_parent_class)->unrealize(widget);
}

static void finalize(GObject *object)
{
    DpExportDialog *self = DP_EXPORT_DIALOG(object);
    dp_backdrop_cache_free(self->backdrops);
    g_ptr_array_unref(self->offered);
    g_object_unref(self->settings);
    g_object_unref(self->scope.workspace);
    G_OBJECT_CLASS(dp_export_dialog_parent_class)->finalize(object);
}

static void dp_export_dialog_class_init(DpExportDialogClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->finalize = finalize;
    GTK_WINDOW_CLASS(klass)->close_request = close_request;
    widget_class->unrealize = unrealize;
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "window.close", NULL);

    g_type_ensure(DP_TYPE_FIGURE_FORM);
    g_type_ensure(DP_TYPE_JOB_PROGRESS);
    g_type_ensure(DP_TYPE_PANEL_CHOOSER);
    g_type_ensure(DP_TYPE_PREVIEW);
    gtk_widget_class_set_template_from_resource(widget_class, RESOURCE_PATH "/ui/export-dialog.ui");
    gtk_widget_class_bind_template_child(widget_class, DpExportDialog, preview);
    gtk_widget_class_bind_template_child(widget_class, DpExportDialog, status);
    gtk_widget_class_bind_template_child(widget_class, DpExportDialog, progress);
    gtk_widget_class_bind_template_child(widget_class, DpExportDialog, export);
    gtk_widget_class_bind_template_child(widget_class, DpExportDialog, buttons);
    gtk_widget_class_bind_template_child(widget_class, DpExportDialog, choices);
    gtk_widget_class_bind_template_child(widget_class, DpExportDialog, fractal_panels);
    gtk_widget_class_bind_template_child(widget_class, DpExportDialog, subjects);
    gtk_widget_class_bind_template_child(widget_class, DpExportDialog, panels);
    gtk_widget_class_bind_template_child(widget_class, DpExportDialog, form);
    gtk_widget_class_bind_template_callback(widget_class, ask_for_figure);
    gtk_widget_class_bind_template_callback(widget_class, ask_for_numbers);
    gtk_widget_class_bind_template_callback(widget_class, copy_picture);
    gtk_widget_class_bind_template_callback(widget_class, copy_command);
}

static void dp_export_dialog_init(DpExportDialog *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->backdrops = dp_backdrop_cache_new();
    self->has_figure = TRUE;
}

static void offer_subjects(DpExportDialog *self, const DpSubject *chosen)
{
    self->offered = dp_subject_list(&self->scope, chosen);
    g_autoptr(GtkStringList) names = gtk_string_list_new(NULL);
    for (guint i = 0; i < self->offered->len; i++)
        gtk_string_list_append(names, _(((const DpSubject *)self->offered->pdata[i])->name));
    guint position = 0;
    g_ptr_array_find(self->offered, chosen, &position);
    gtk_drop_down_set_model(self->subjects, G_LIST_MODEL(names));
    gtk_drop_down_set_selected(self->subjects, position);
}

void dp_export_dialog_show(const DpExportScope *scope, const DpSubject *subject)
{
    DpWorkspace *workspace = scope->workspace;
    DpExportDialog *self =
        g_object_new(dp_export_dialog_get_type(), "transient-for", scope->window, NULL);
    self->scope = *scope;
    g_object_ref(workspace);
    self->settings = g_settings_get_child(workspace->settings, "export");
    offer_subjects(self, subject);
    dp_panel_chooser_offer_map(self->panels, workspace);
    dp_panel_chooser_offer_fractal(self->fractal_panels, workspace->fractal);
    dp_figure_form_bind(self->form, workspace->settings);
    choose_subject(self);

    dp_observe(self->subjects, "notify::selected", choose_subject, self);
    dp_observe(self->settings, "changed", on_options_changed, self);
    dp_observe(self->panels, "changed", on_panels_changed, self);
    dp_observe(self->fractal_panels, "changed", on_panels_changed, self);
    dp_observe(self->panels, "zooms-chosen", on_zooms_chosen, self);
    dp_observe(workspace->settings, "changed::mirror", on_options_changed, self);
    dp_observe(workspace->document, "changed", on_results_changed, self);
    dp_observe(workspace->fractal, "changed", on_results_changed, self);
    for (guint i = 0; i < workspace->analyses->len; i++)
        dp_observe(workspace->analyses->pdata[i], "changed", on_results_changed, self);
    gtk_window_present(GTK_WINDOW(self));
}
