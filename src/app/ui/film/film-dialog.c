#include "app/ui/film/film-dialog.h"
#include "app/state/signals.h"
#include "app/ui/export/job-progress.h"
#include "app/ui/export/preview.h"
#include "app/ui/film/film-form.h"
#include "app/ui/film/film-job.h"
#include "app/ui/gl/context.h"
#include "app/ui/widgets/file-dialog.h"
#include "app/ui/widgets/image-node.h"

#include <glib/gi18n.h>
#include <math.h>

enum {
    PREVIEW_SIDE = 480 /* logical pixels */
};

G_DECLARE_FINAL_TYPE(DpFilmDialog, dp_film_dialog, DP, FILM_DIALOG, AdwWindow)

struct _DpFilmDialog {
    AdwWindow parent_instance;
    DpWorkspace *workspace;
    DpNotifier *notifier; /* the dialog's own: the window's messages would lie behind it */
    DpFilmSubjects subjects;
    Offscreen *offscreen; /* NULL until a film in 3D is chosen */

    /* One job runs at a time. A newer wish cancels a preview, and is met when that has ended. */
    DpExportJob *job;
    gboolean wants_preview, exporting;
    char *wanted_path;

    DpFilmForm *form;
    DpPreview *preview;
    GtkRange *moment;
    GtkLabel *description, *summary, *lacks, *message;
    GtkWidget *export, *copy;
    DpJobProgress *progress;
};

G_DEFINE_FINAL_TYPE(DpFilmDialog, dp_film_dialog, ADW_TYPE_WINDOW)

static DpFilmDialog *open_dialog;

static void show_message(DpFilmDialog *self, const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    gtk_label_set_text(self->message, valid);
    gtk_widget_set_visible(GTK_WIDGET(self->message), *text != '\0');
}

static gboolean is_open(DpFilmDialog *self)
{
    return self == open_dialog;
}

static void start_next_job(DpFilmDialog *self);

static void on_previewed(gpointer dialog, const DpFilmJob *job, const GError *error)
{
    DpFilmDialog *self = dialog;
    self->job = NULL;
    if (!is_open(self))
        return;
    /* While the slider moves, a late picture is better than none. */
    if (job->picture && job->subject == dp_film_form_get_subject(self->form)) {
        g_autoptr(GdkTexture) texture = dp_image_texture_new(job->picture);
        dp_preview_set_texture(self->preview, texture);
    } else if (error && !g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED)) {
        dp_preview_set_message(self->preview, error->message);
    }
    dp_preview_set_busy(self->preview, FALSE);
    start_next_job(self);
}

/* The film is made of a snapshot, so the user may go on working meanwhile. */
static void set_exporting(DpFilmDialog *self, gboolean exporting)
{
    self->exporting = exporting;
    gtk_window_set_modal(GTK_WINDOW(self), !exporting);
    gtk_widget_set_sensitive(GTK_WIDGET(self->form), !exporting);
    gtk_widget_set_sensitive(GTK_WIDGET(self->moment), !exporting);
    gtk_widget_set_sensitive(self->export, !exporting);
}

static void on_exported(gpointer dialog, const DpFilmJob *job, const GError *error)
{
    DpFilmDialog *self = dialog;
    self->job = NULL;
    g_autofree char *name = g_filename_display_basename(job->path);
    if (!error && job->remark)
        dp_notify(self->workspace->notifier, _("Exported “%s”, but %s"), name, job->remark);
    else if (!error)
        dp_notify(self->workspace->notifier, _("Exported “%s”"), name);
    if (!is_open(self))
        return;
    dp_job_progress_set_job(self->progress, NULL, NULL);
    if (!error) {
        gtk_window_destroy(dialog);
        return;
    }
    set_exporting(self, FALSE);
    gtk_widget_grab_focus(self->export);
    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        dp_notify(self->notifier, _("Stopped. Nothing was exported."));
    else
        dp_notify(self->notifier, _("Nothing was exported: %s"), error->message);
    start_next_job(self);
}

static gboolean prepare_opengl(DpFilmDialog *self, GError **error)
{
    if (!self->offscreen) {
        g_autoptr(GdkGLContext) context = gl_context_new(NULL, error);
        self->offscreen = context ? offscreen_new(context, error) : NULL;
    }
    return self->offscreen != NULL;
}

static void start_preview(DpFilmDialog *self, DpFilmJob *job)
{
    FilmOptions *options = &job->spec.options;
    double side = PREVIEW_SIDE * gtk_widget_get_scale_factor(GTK_WIDGET(self));
    double scale = fmin(1, side / MAX(options->width, options->height));
    options->width = 2 * (int)lround(scale * options->width / 2);
    options->height = 2 * (int)lround(scale * options->height / 2);
    job->frame =
        (guint)lround(gtk_range_get_value(self->moment) * (film_spec_count_frames(&job->spec) - 1));
    self->wants_preview = FALSE;
    self->job = dp_film_job_start(job, on_previewed, self);
}

static void start_export(DpFilmDialog *self, DpFilmJob *job)
{
    job->path = g_steal_pointer(&self->wanted_path);
    g_autofree char *name = g_filename_display_basename(job->path);
    g_autofree char *title = g_strdup_printf(_("Exporting “%s”"), name);
    self->job = dp_film_job_start(job, on_exported, self);
    dp_job_progress_set_job(self->progress, self->job, title);
}

static void start_next_job(DpFilmDialog *self)
{
    if (!self->wants_preview && !self->wanted_path)
        return;
    const DpFilmSubject *subject = dp_film_form_get_subject(self->form);
    g_autoptr(GError) error = NULL;
    if (subject->obstacle || (subject->canvas && !prepare_opengl(self, &error))) {
        dp_preview_set_message(self->preview, error ? error->message : subject->obstacle);
        dp_preview_set_busy(self->preview, FALSE);
        gtk_widget_set_sensitive(self->export, FALSE);
        return;
    }
    DpFilmJob job = {subject, self->offscreen, dp_film_form_get_spec(self->form)};
    if (self->wanted_path)
        start_export(self, &job);
    else
        start_preview(self, &job);
}

static void replace_job(DpFilmDialog *self)
{
    if (self->job)
        dp_export_job_cancel(self->job);
    else
        start_next_job(self);
}

static void request_preview(DpFilmDialog *self)
{
    self->wants_preview = TRUE;
    if (!self->exporting)
        replace_job(self);
}

static char *summarize(const FilmSpec *spec)
{
    guint frames = film_spec_count_frames(spec);
    GString *text = g_string_new(NULL);
    g_string_printf(text, ngettext("%u frame in %.3g s", "%u frames in %.3g s", frames), frames,
                    (double)frames / spec->options.fps);
    if (spec->member_count > 0)
        g_string_append_printf(text, _(", from t = 0 to %.4g"),
                               spec->loop.duration > 0 ? spec->loop.duration : spec->until);
    return g_string_free(text, FALSE);
}

static void on_changed(DpFilmDialog *self)
{
    if (self->exporting || !is_open(self))
        return;
    const DpFilmSubject *subject = dp_film_form_get_subject(self->form);
    FilmSpec spec = dp_film_form_get_spec(self->form);
    g_autofree char *summary = summarize(&spec);
    gtk_label_set_text(self->description, subject->description);
    gtk_label_set_text(self->summary, summary);
    gtk_widget_set_sensitive(self->export, !subject->obstacle);
    gtk_widget_set_sensitive(self->copy, subject->has_command && !subject->obstacle);
    gtk_widget_set_tooltip_text(self->copy, subject->has_command
                                                ? _("Copy the command that makes the same film")
                                                : _("Only the window makes this film"));
    show_message(self, "");
    dp_preview_set_busy(self->preview, TRUE);
    request_preview(self);
}

/* An entry gives up its number when it loses the focus. Returns whether that was accepted. */
static gboolean finish_typing(DpFilmDialog *self)
{
    show_message(self, "");
    if (gtk_widget_get_focus_child(GTK_WIDGET(self->form)))
        gtk_widget_grab_focus(self->export);
    return !gtk_widget_get_visible(GTK_WIDGET(self->message));
}

static void save(gpointer dialog, const char *path)
{
    DpFilmDialog *self = dialog;
    FilmFormat chosen = dp_film_form_get_spec(self->form).options.format, named;
    if (chosen != FILM_FRAMES && !(film_format_from_path(path, &named, NULL) && named == chosen)) {
        dp_notify(self->notifier,
                  _("Nothing was exported: the name must end in .%s, as the chosen format does"),
                  film_format_extension(chosen));
        return;
    }
    self->wanted_path = g_strdup(path);
    set_exporting(self, TRUE);
    replace_job(self);
}

/* For frames, that of their folder. */
static char *suggest_name(DpFilmDialog *self)
{
    const char *name = dp_film_form_get_subject(self->form)->file_name;
    FilmFormat format = dp_film_form_get_spec(self->form).options.format;
    return format == FILM_FRAMES ? g_strdup(name)
                                 : g_strdup_printf("%s.%s", name, film_format_extension(format));
}

static void ask_for_file(DpFilmDialog *self)
{
    if (!finish_typing(self))
        return;
    FilmFormat format = dp_film_form_get_spec(self->form).options.format;
    g_autofree char *name = suggest_name(self);
    g_autofree char *kind = g_ascii_strup(film_format_extension(format), -1);
    DpFileRequest request = {DP_FILE_SAVE, _("Save the Film"), name, kind,
                             film_format_extension(format)};
    if (format == FILM_FRAMES)
        request = (DpFileRequest){DP_FILE_SAVE, _("Save the Frames in a New Folder"), name};
    dp_file_dialog_show(self, &request, save);
}

static void copy_command(DpFilmDialog *self)
{
    if (!finish_typing(self))
        return;
    FilmSpec spec = dp_film_form_get_spec(self->form);
    g_autofree char *name = suggest_name(self);
    g_autofree char *path =
        g_strconcat(name, spec.options.format == FILM_FRAMES ? "-" DP_FILM_FRAME_NAME : "", NULL);
    g_autofree char *command = dp_film_subject_get_command(dp_film_form_get_subject(self->form),
                                                           &spec, self->workspace->settings, path);
    gdk_clipboard_set_text(gtk_widget_get_clipboard(GTK_WIDGET(self)), command);
    dp_notify(self->notifier, _("Copied the command"));
}

/* Whatever closes the dialog or its parent comes through here. A job may outlive both. */
static void unrealize(GtkWidget *widget)
{
    DpFilmDialog *self = DP_FILM_DIALOG(widget);
    open_dialog = NULL;
    if (self->job)
        dp_export_job_cancel(self->job);
    gtk_window_set_transient_for(GTK_WINDOW(self), NULL);
    GTK_WIDGET_CLASS(dp_film_dialog_parent_class)->unrealize(widget);
}

static void finalize(GObject *object)
{
    DpFilmDialog *self = DP_FILM_DIALOG(object);
    g_clear_pointer(&self->offscreen, offscreen_free);
    g_ptr_array_unref(self->subjects.all);
    g_free(self->wanted_path);
    g_object_unref(self->notifier);
    g_object_unref(self->workspace);
    G_OBJECT_CLASS(dp_film_dialog_parent_class)->finalize(object);
}

static void dp_film_dialog_class_init(DpFilmDialogClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->finalize = finalize;
    widget_class->unrealize = unrealize;
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "window.close", NULL);

    g_type_ensure(DP_TYPE_FILM_FORM);
    g_type_ensure(DP_TYPE_JOB_PROGRESS);
    g_type_ensure(DP_TYPE_PREVIEW);
    gtk_widget_class_set_template_from_resource(widget_class, RESOURCE_PATH "/ui/film-dialog.ui");
    gtk_widget_class_bind_template_child(widget_class, DpFilmDialog, form);
    gtk_widget_class_bind_template_child(widget_class, DpFilmDialog, preview);
    gtk_widget_class_bind_template_child(widget_class, DpFilmDialog, moment);
    gtk_widget_class_bind_template_child(widget_class, DpFilmDialog, description);
    gtk_widget_class_bind_template_child(widget_class, DpFilmDialog, summary);
    gtk_widget_class_bind_template_child(widget_class, DpFilmDialog, lacks);
    gtk_widget_class_bind_template_child(widget_class, DpFilmDialog, message);
    gtk_widget_class_bind_template_child(widget_class, DpFilmDialog, export);
    gtk_widget_class_bind_template_child(widget_class, DpFilmDialog, copy);
    gtk_widget_class_bind_template_child(widget_class, DpFilmDialog, progress);
    gtk_widget_class_bind_template_callback(widget_class, on_changed);
    gtk_widget_class_bind_template_callback(widget_class, request_preview);
    gtk_widget_class_bind_template_callback(widget_class, ask_for_file);
    gtk_widget_class_bind_template_callback(widget_class, copy_command);
}

static void dp_film_dialog_init(DpFilmDialog *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->notifier = g_object_new(DP_TYPE_NOTIFIER, NULL);
    dp_observe(self->notifier, "message", show_message, self);
}

#define NO_OPENGL _("Films in 3D need OpenGL 3.3 or OpenGL ES 3.0, which this display lacks.")

static void show_lacks(DpFilmDialog *self)
{
    g_autofree char *text = g_strjoin(
        " ",
        film_format_check_encoder(FILM_MP4, NULL)
            ? ""
            : _("MP4, WebM and GIF need ffmpeg, which is not installed. PNG frames do not."),
        self->subjects.lacks_opengl ? NO_OPENGL : "", NULL);
    gtk_label_set_text(self->lacks, g_strstrip(text));
    gtk_widget_set_visible(GTK_WIDGET(self->lacks), *text != '\0');
}

static void show_dialog(const DpExportScope *scope)
{
    if (open_dialog) {
        gtk_window_present(GTK_WINDOW(open_dialog));
        return;
    }
    DpWorkspace *workspace = scope->workspace;
    DpFilmSubjects subjects = dp_film_subjects_find(scope);
    if (subjects.all->len == 0) {
        dp_notify(workspace->notifier, "%s", NO_OPENGL);
        g_ptr_array_unref(subjects.all);
        return;
    }
    DpFilmDialog *self = open_dialog =
        g_object_new(dp_film_dialog_get_type(), "transient-for", scope->window, NULL);
    self->workspace = g_object_ref(workspace);
    self->subjects = subjects;
    show_lacks(self);
    dp_film_form_bind(self->form, &self->subjects, workspace->settings, self->notifier);
    gtk_window_present(GTK_WINDOW(self));
}

static void free_scope(gpointer scope, GClosure *closure)
{
    g_free(scope);
}

void dp_film_dialog_add_action(const DpExportScope *scope)
{
    g_autoptr(GSimpleAction) action = g_simple_action_new("export-film", NULL);
    g_signal_connect_data(action, "activate", G_CALLBACK(show_dialog),
                          g_memdup2(scope, sizeof *scope), free_scope, G_CONNECT_SWAPPED);
    g_action_map_add_action(G_ACTION_MAP(scope->window), G_ACTION(action));
}
