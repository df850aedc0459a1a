#include "app/ui/export/export.h"
#include "app/ui/export/command-line.h"
#include "app/ui/export/figure-settings.h"
#include "base/failure.h"
#include "tasks/export.h"

#include <glib/gi18n.h>

enum {
    PREVIEW_SIDE = 1080 /* twice its room, for smooth text */
};

/* An export on its way, and its result. */
typedef struct {
    DpExport *export;
    DpExportKind kind;
    DpExportDone *done;
    GError *error; /* from the main thread's part */
    FigureSize size;
    GBytes *png;
    GdkTexture *preview;
} Task;

static void clear_view(gpointer view)
{
    g_free(((DpPanelView *)view)->name);
}

DpExport *dp_export_new(const DpExportScope *scope, const DpSubject *subject)
{
    GSettings *preferences = scope->workspace->settings;
    g_autoptr(GSettings) settings = g_settings_get_child(preferences, "export");
    DpExport export = {
        .subject = subject,
        .scope = *scope,
        .options = dp_figure_settings_read(preferences),
        .backdrop =
            subject->traits & DP_SUBJECT_BACKDROP && g_settings_get_boolean(settings, "backdrop"),
        .mirror = g_settings_get_boolean(preferences, "mirror"),
        .energies = g_array_new(FALSE, FALSE, sizeof(double)),
        .views = g_array_new(FALSE, FALSE, sizeof(DpPanelView)),
    };
    export.options.vector_points &= (subject->traits & DP_SUBJECT_CROSSINGS) != 0;
    g_array_set_clear_func(export.views, clear_view);
    return g_memdup2(&export, sizeof export);
}

void dp_export_free(DpExport *self)
{
    g_clear_pointer(&self->figure, figure_free);
    if (self->free_data)
        self->free_data(self->data);
    g_array_unref(self->energies);
    g_array_unref(self->views);
    g_free((char *)self->options.title);
    g_free(self->path);
    g_free(self);
}

char *dp_export_suggest_name(const DpExport *self, const char *extension)
{
    const char *id = self->subject->id;
    if (!(self->subject->traits & DP_SUBJECT_PANELS))
        return g_strconcat(id, self->views->len > 1 ? "-zooms." : ".", extension, NULL);
    if (self->energies->len > 1)
        return g_strconcat(id, "-energies.", extension, NULL);
    char energy[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(energy, sizeof energy, "%.6g",
                    self->energies->len > 0 ? g_array_index(self->energies, double, 0)
                                            : dp_map_get_energy(dp_scope_get_map(&self->scope)));
    return g_strdup_printf("%s-E%s%s.%s", id, energy, self->views->len > 1 ? "-zooms" : "",
                           extension);
}

void dp_export_ask_for_table(const DpExport *self, const char *title, gpointer owner,
                             GtkWindow *parent, DpFileChosen *chosen)
{
    g_autoptr(GSettings) settings = g_settings_get_child(self->scope.workspace->settings, "export");
    gboolean npy = g_settings_get_boolean(settings, "points-as-npy");
    const char *extension = npy ? "npy" : "csv";
    g_autofree char *name = dp_export_suggest_name(self, extension);
    DpFileRequest request = {DP_FILE_SAVE, title, name, npy ? _("NumPy Arrays") : _("CSV Tables"),
                             extension,    parent};
    dp_file_dialog_show(owner, &request, chosen);
}

static gboolean check_presence(const DpExport *self, GError **error)
{
    const DpSubject *subject = self->subject;
    const char *advice = subject->explain_absence ? subject->explain_absence(&self->scope) : NULL;
    return !advice || fail(error, FAILURE_BAD_INPUT, "%s", advice);
}

/* The main thread's part. */
static gboolean begin(DpExport *self, DpExportKind kind, GError **error)
{
    if (kind == DP_EXPORT_FIGURE && !figure_format_from_path(self->path, &self->options.format))
        return fail(error, FAILURE_BAD_INPUT, _("a figure’s name must end in .png, .svg or .pdf"));
    if (kind == DP_EXPORT_CLIPBOARD)
        self->options.format = FIGURE_PNG;
    if (!check_presence(self, error))
        return FALSE;
    if (kind != DP_EXPORT_NUMBERS)
        return figure_options_check(&self->options, error) &&
               self->subject->make_figure(self, error);

    if (!table_try(self->path, error))
        return FALSE;
    g_autoptr(GSettings) settings = g_settings_get_child(self->scope.workspace->settings, "export");
    g_settings_set_boolean(settings, "points-as-npy", g_str_has_suffix(self->path, ".npy"));
    return self->subject->write_numbers(self, error);
}

static gboolean render(Task *task, const Monitor *monitor, GError **error)
{
    const Figure *figure = task->export->figure;
    if (!monitor_progress(monitor, 0, error) || !figure_check(figure, error))
        return FALSE;
    task->size = figure_get_size(figure);
    if (task->kind == DP_EXPORT_FIGURE)
        return export_figure_to(task->export->path, figure, monitor, error);
    if (task->kind == DP_EXPORT_CLIPBOARD) {
        task->png = figure_render(figure, error);
        return task->png && monitor_progress(monitor, 1, error);
    }
    task->png = figure_render_preview(figure, PREVIEW_SIDE, error);
    task->preview = task->png ? gdk_texture_new_from_bytes(task->png, error) : NULL;
    return task->preview != NULL;
}

static gboolean work(gpointer data, const Monitor *monitor, GError **error)
{
    Task *task = data;
    DpExport *self = task->export;
    if (task->error) {
        g_propagate_error(error, g_steal_pointer(&task->error));
        return FALSE;
    }
    return (task->kind != DP_EXPORT_FIGURE || output_try(self->path, error)) &&
           (!self->finish || self->finish(self, monitor, error)) &&
           (task->kind == DP_EXPORT_NUMBERS || render(task, monitor, error));
}

static char *describe_size(const FigureOptions *options, FigureSize size)
{
    if (!figure_options_is_on_paper(options))
        return options->format == FIGURE_PNG
                   ? g_strdup_printf(_("%d × %d pixels"), size.width, size.height)
                   : g_strdup_printf(_("%.1f × %.1f cm, at 96 pixels to the inch"),
                                     size.width * 2.54 / 96, size.height * 2.54 / 96);
    gboolean in_inches = options->unit == FIGURE_INCHES;
    double scale = (in_inches ? 1 : 25.4) / size.dpi;
    g_autofree char *paper =
        g_strdup_printf(in_inches ? _("%.2f × %.2f in, with text of %.3g pt")
                                  : _("%.0f × %.0f mm, with text of %.3g pt"),
                        size.width * scale, size.height * scale, size.font_size);
    return options->format != FIGURE_PNG ? g_steal_pointer(&paper)
                                         : g_strdup_printf(_("%s: %d × %d pixels at %g dpi"), paper,
                                                           size.width, size.height, size.dpi);
}

static char *describe(const Task *task, const GError *error)
{
    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        return g_strdup(_("Stopped: nothing was exported"));
    if (task->kind == DP_EXPORT_PREVIEW && !error)
        return describe_size(&task->export->options, task->size);
    if (task->kind == DP_EXPORT_PREVIEW) {
        char *sentence = g_strdup(error->message);
        *sentence = g_ascii_toupper(*sentence);
        return sentence;
    }
    if (task->kind == DP_EXPORT_CLIPBOARD)
        return error ? g_strdup_printf(_("Nothing was copied: %s"), error->message)
                     : g_strdup_printf(_("Copied the picture, %d × %d pixels"), task->size.width,
                                       task->size.height);
    g_autofree char *name = g_filename_display_basename(task->export->path);
    return error ? g_strdup_printf(_("Nothing was exported: %s"), error->message)
                 : g_strdup_printf(_("Exported “%s”"), name);
}

static GdkClipboard *get_clipboard(void)
{
    return gdk_display_get_clipboard(gdk_display_get_default());
}

static void finish(gpointer owner, gpointer data, const GError *error)
{
    const Task *task = data;
    if (task->kind == DP_EXPORT_CLIPBOARD && !error) {
        g_autoptr(GdkContentProvider) content =
            gdk_content_provider_new_for_bytes("image/png", task->png);
        gdk_clipboard_set_content(get_clipboard(), content);
    }
    g_autofree char *message = describe(task, error);
    task->done(owner, &(DpExportOutcome){task->kind, !error,
                                         g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED),
                                         message, task->preview});
}

static void task_free(gpointer data)
{
    Task *task = data;
    dp_export_free(task->export);
    g_bytes_unref(task->png);
    g_clear_object(&task->preview);
    g_free(task);
}

DpExportJob *dp_export_start(DpExport *self, DpExportKind kind, const char *path, gpointer owner,
                             DpExportDone *done)
{
    Task *task = g_memdup2(&(Task){self, kind, done}, sizeof *task);
    self->path = g_strdup(path);
    self->is_draft |= kind == DP_EXPORT_PREVIEW;
    begin(self, kind, &task->error);
    return dp_export_job_start(&(DpExportWork){work, finish, task, task_free, owner, !path});
}

static void add_options(const DpExport *self, GString *command)
{
    const FigureOptions *options = &self->options;
    g_autofree char *size = figure_options_format_size(options);
    dp_command_add_text(command, "size", size);
    const struct {
        const char *name;
        double value;
    } numbers[] = {{"dpi", options->dpi},
                   {"font-size", options->font_size},
                   {"point-size", options->point_size}};
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++) {
        if (numbers[i].value > 0)
            dp_command_add_number(command, numbers[i].name, numbers[i].value);
    }
    if (options->title)
        dp_command_add_text(command, "title", options->title);

    const struct {
        const char *flag;
        gboolean given;
    } switches[] = {
        {"--dark", options->dark},
        {"--mono", options->mono},
        {"--degrees", options->degrees},
        {"--si", options->si},
        {"--no-legend", options->no_legend},
        {"--no-mirror", self->subject->traits & DP_SUBJECT_CROSSINGS && !self->mirror},
        {"--vector-points", options->vector_points && options->format != FIGURE_PNG},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(switches); i++) {
        if (switches[i].given)
            dp_command_add_word(command, switches[i].flag);
    }
}

char *dp_export_copy_command(DpExport *self)
{
    g_autoptr(GString) command = g_string_new("pendulum");
    g_autoptr(GError) error = NULL;
    const char *caveat = NULL;
    if (!check_presence(self, &error) || !figure_options_check(&self->options, &error) ||
        !self->subject->spell_command(self, command, &caveat, &error))
        return g_strdup_printf(_("Nothing was copied: %s"), error->message);

    add_options(self, command);
    g_autofree char *name =
        dp_export_suggest_name(self, figure_format_extension(self->options.format));
    g_string_append_printf(command, " -o %s", name);
    gdk_clipboard_set_text(get_clipboard(), command->str);
    return caveat ? g_strdup_printf(_("Copied the command that draws “%s”. %s"), name, caveat)
                  : g_strdup_printf(_("Copied the command that draws “%s”"), name);
}
