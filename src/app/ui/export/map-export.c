#include "app/ui/export/map-export.h"
#include "app/state/live/visible-part.h"
#include "base/failure.h"
#include "tasks/backdrop.h"
#include "tasks/export.h"

#include <glib/gi18n.h>

/* A snapshot of what is to be exported, and the result. */
typedef struct Export Export;
struct Export {
    gboolean (*work)(Export *self); /* on another thread */
    void (*done)(Export *self);
    gpointer owner; /* the workspace, or whoever wants the preview */
    char *path;

    Scene *scene;
    gboolean lacks_backdrop; /* of this part, which the window has not finished */
    MapPart part;
    FigureOptions options;
    int preview_side;
    DpPreviewReady *preview_ready;

    GArray *sources; /* ExportSource */
    PendulumSection section;

    GBytes *image;
    GdkTexture *preview;
    GError *error;
    gulong shutdown_handler;
};

static void work(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
    Export *self = data;
    if (self->lacks_backdrop) {
        g_autoptr(Backdrop) backdrop = backdrop_new(&self->part, BACKDROP_PICTURE_POINTS);
        while (backdrop_work(backdrop))
            continue;
        backdrop_layer_lay_in_figure(backdrop_get_layer(backdrop), self->scene);
    }
    g_task_return_boolean(task, self->work(self));
}

static void finish(GObject *source, GAsyncResult *result, gpointer data)
{
    g_autofree Export *self = data;
    self->done(self);
    g_object_unref(self->owner);
    g_free(self->path);
    g_clear_pointer(&self->scene, scene_free);
    g_clear_pointer(&self->sources, g_array_unref);
    g_bytes_unref(self->image);
    g_clear_object(&self->preview);
    g_clear_error(&self->error);
    g_signal_handler_disconnect(g_application_get_default(), self->shutdown_handler);
    g_application_release(g_application_get_default());
}

/* Quit disregards a hold, and would cut the file short. */
static void wait_for(GTask *task)
{
    g_autoptr(GTask) kept = g_object_ref(task);
    while (!g_task_get_completed(kept))
        g_main_context_iteration(NULL, TRUE);
}

static void run(const Export *request)
{
    GApplication *application = g_application_get_default();
    Export *self = g_memdup2(request, sizeof *request);
    g_object_ref(self->owner);
    g_autoptr(GTask) task = g_task_new(NULL, NULL, finish, self);
    self->shutdown_handler =
        g_signal_connect_swapped(application, "shutdown", G_CALLBACK(wait_for), task);
    g_application_hold(application);
    g_task_set_task_data(task, self, NULL);
    g_task_run_in_thread(task, work);
}

GSettings *dp_export_open_settings(DpWorkspace *workspace)
{
    return g_settings_get_child(workspace->settings, "export");
}

char *dp_export_suggest_name(DpWorkspace *workspace, const char *extension)
{
    char energy[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(energy, sizeof energy, "%.6g",
                    dp_map_get_energy(dp_selection_get_map(workspace->selection)));
    /* Translators: a file's name, from the energy and the extension. */
    return g_strdup_printf(_("map-E%s.%s"), energy, extension);
}

FigureOptions dp_export_get_figure_options(DpWorkspace *workspace)
{
    g_autoptr(GSettings) settings = dp_export_open_settings(workspace);
    return (FigureOptions){
        .format = g_settings_get_enum(settings, "format"),
        .width = g_settings_get_int(settings, "width"),
        .height = g_settings_get_int(settings, "height"),
        .vector_points = g_settings_get_boolean(settings, "vector-points"),
    };
}

gboolean dp_export_is_ready(DpWorkspace *workspace)
{
    return dp_map_require_points(dp_selection_get_map(workspace->selection), workspace->notifier);
}

static void run_with_scene(DpWorkspace *workspace, Export request)
{
    g_autoptr(GSettings) settings = dp_export_open_settings(workspace);
    request.options = dp_export_get_figure_options(workspace);
    request.scene = dp_workspace_make_scene(workspace);
    request.options.dark = g_settings_get_enum(settings, "style");
    for (guint i = 0; i < request.scene->layers->len; i++)
        g_array_index(request.scene->layers, SceneLayer, i).selected = FALSE;

    request.part = dp_visible_part(dp_selection_get_map(workspace->selection), TRUE);
    if (g_settings_get_boolean(settings, "backdrop") && !map_part_is_too_deep(&request.part)) {
        const BackdropLayer *finished = dp_backdrop_get_finished(workspace->backdrop);
        request.lacks_backdrop = !finished;
        if (finished)
            backdrop_layer_lay_in_figure(finished, request.scene);
    }
    run(&request);
}

static void report_file(Export *self)
{
    DpNotifier *notifier = DP_WORKSPACE(self->owner)->notifier;
    g_autofree char *name = g_filename_display_basename(self->path);
    if (self->error)
        dp_notify(notifier, _("Nothing was exported: %s"), self->error->message);
    else
        dp_notify(notifier, _("Exported “%s”"), name);
}

static Figure *take_figure(Export *self)
{
    Figure *figure = figure_new(&self->options, FIGURE_GRID);
    figure_add_scene(figure, g_steal_pointer(&self->scene));
    return figure;
}

static gboolean write_figure(Export *self)
{
    if (!figure_format_from_path(self->path, &self->options.format))
        return fail(&self->error, FAILURE_BAD_INPUT,
                    _("a figure’s name must end in .png, .svg or .pdf"));
    g_autoptr(Output) output = output_open(self->path, &self->error);
    g_autoptr(Figure) figure = take_figure(self);
    return output && export_figure(figure, output, &self->error);
}

void dp_export_figure(DpWorkspace *workspace, const char *path)
{
    if (!dp_export_is_ready(workspace))
        return;
    dp_notify(workspace->notifier, _("Exporting the figure…"));
    run_with_scene(workspace, (Export){write_figure, report_file, workspace, g_strdup(path)});
}

static gboolean write_table(Export *self)
{
    return export_table(self->path, self->section, self->sources, NULL, &self->error);
}

void dp_export_points(DpWorkspace *workspace, const char *path)
{
    if (!dp_export_is_ready(workspace))
        return;
    DpMap *map = dp_selection_get_map(workspace->selection);
    GArray *sources = export_sources_new();
    for (guint i = 0; i < dp_map_get_size(map); i++) {
        DpTrajectory *trajectory = dp_map_get(map, i);
        if (!dp_map_shows(map, trajectory))
            continue;
        ExportSource source = {
            .number = i + 1,
            .energy = motion_energy(dp_trajectory_get_motion(trajectory)),
            .series = series_ref(dp_trajectory_get_series(trajectory)),
            .count = dp_trajectory_get_count(trajectory),
        };
        g_array_append_val(sources, source);
    }
    dp_notify(workspace->notifier, _("Exporting the points…"));
    run(&(Export){write_table, report_file, workspace, g_strdup(path), .sources = sources,
                  .section = dp_map_get_model(map)->section});
}

static gboolean render_png(Export *self)
{
    self->options.format = FIGURE_PNG;
    g_autoptr(Figure) figure = take_figure(self);
    self->image = figure_render(figure, &self->error);
    return self->image != NULL;
}

static void copy_png(Export *self)
{
    DpNotifier *notifier = DP_WORKSPACE(self->owner)->notifier;
    if (self->error) {
        dp_notify(notifier, _("Nothing was copied: %s"), self->error->message);
        return;
    }
    g_autoptr(GdkContentProvider) content =
        gdk_content_provider_new_for_bytes("image/png", self->image);
    gdk_clipboard_set_content(gdk_display_get_clipboard(gdk_display_get_default()), content);
    dp_notify(notifier, _("Copied the picture, %.0f × %.0f pixels"), self->options.width,
              self->options.height);
}

void dp_export_to_clipboard(DpWorkspace *workspace)
{
    if (dp_export_is_ready(workspace))
        run_with_scene(workspace, (Export){render_png, copy_png, workspace});
}

static gboolean render_preview(Export *self)
{
    g_autoptr(Figure) figure = take_figure(self);
    self->image = figure_render_preview(figure, self->preview_side, NULL);
    self->preview = self->image ? gdk_texture_new_from_bytes(self->image, NULL) : NULL;
    return self->preview != NULL;
}

static void deliver_preview(Export *self)
{
    self->preview_ready(self->owner, self->preview);
}

void dp_export_preview(DpWorkspace *workspace, int side, gpointer owner, DpPreviewReady *ready)
{
    run_with_scene(workspace, (Export){render_preview, deliver_preview, owner, .preview_side = side,
                                       .preview_ready = ready});
}
