#include "app/ui/export/figure-export.h"
#include "app/ui/export/export-job.h"
#include "base/failure.h"
#include "store/output.h"

#include <glib/gi18n.h>

typedef struct {
    Scene *scene;
    FigureOptions options;
    GBytes *file;
    char *path; /* for saving */

    int preview_side;
    GdkTexture *preview;
    DpPreviewReady *preview_ready;
} Figure;

FigureOptions dp_figure_get_options(DpWorkspace *workspace)
{
    g_autoptr(GSettings) settings = dp_export_open_settings(workspace);
    return (FigureOptions){
        .format = g_settings_get_enum(settings, "format"),
        .width = g_settings_get_int(settings, "width"),
        .height = g_settings_get_int(settings, "height"),
        .vector_points = g_settings_get_boolean(settings, "vector-points"),
    };
}

static Figure *figure_new(DpWorkspace *workspace)
{
    g_autoptr(GSettings) settings = dp_export_open_settings(workspace);
    Scene *scene = dp_workspace_make_scene(workspace);
    scene->dark = g_settings_get_enum(settings, "style");
    for (guint i = 0; i < scene->layers->len; i++)
        g_array_index(scene->layers, SceneLayer, i).selected = FALSE;

    Figure *figure = g_new(Figure, 1);
    *figure = (Figure){.scene = scene, .options = dp_figure_get_options(workspace)};
    return figure;
}

static void figure_free(gpointer data)
{
    Figure *figure = data;
    scene_free(figure->scene);
    g_bytes_unref(figure->file);
    g_free(figure->path);
    g_clear_object(&figure->preview);
    g_free(figure);
}

static gboolean render(gpointer data, GError **error)
{
    Figure *figure = data;
    figure->file = figure_render(figure->scene, &figure->options, error);
    return figure->file != NULL;
}

static gboolean save(gpointer data, GError **error)
{
    Figure *figure = data;
    if (!figure_format_from_path(figure->path, &figure->options.format))
        return fail(error, FAILURE_BAD_INPUT, _("a figure’s name must end in .png, .svg or .pdf"));
    g_autoptr(Output) output = output_open(figure->path, error);
    return output && render(figure, error) &&
           output_write(output, g_bytes_get_data(figure->file, NULL),
                        g_bytes_get_size(figure->file), error) &&
           output_commit(output, error);
}

static void on_saved(gpointer workspace, gpointer data, const GError *error)
{
    dp_export_report(workspace, ((Figure *)data)->path, error);
}

void dp_figure_save(DpWorkspace *workspace, const char *path)
{
    static const DpExportKind kind = {save, on_saved, figure_free};
    if (!dp_map_require_points(dp_selection_get_map(workspace->selection), workspace->notifier))
        return;
    Figure *figure = figure_new(workspace);
    figure->path = g_strdup(path);
    dp_notify(workspace->notifier, _("Exporting the figure…"));
    dp_export_job_run(&kind, workspace, figure);
}

static void on_rendered_for_copy(gpointer owner, gpointer data, const GError *error)
{
    DpWorkspace *workspace = owner;
    const Figure *figure = data;
    if (error) {
        dp_notify(workspace->notifier, _("Nothing was copied: %s"), error->message);
        return;
    }
    g_autoptr(GdkContentProvider) content =
        gdk_content_provider_new_for_bytes("image/png", figure->file);
    gdk_clipboard_set_content(gdk_display_get_clipboard(gdk_display_get_default()), content);
    dp_notify(workspace->notifier, _("Copied the picture, %d × %d pixels"), figure->options.width,
              figure->options.height);
}

void dp_figure_copy(DpWorkspace *workspace)
{
    static const DpExportKind kind = {render, on_rendered_for_copy, figure_free};
    if (!dp_map_require_points(dp_selection_get_map(workspace->selection), workspace->notifier))
        return;
    Figure *figure = figure_new(workspace);
    figure->options.format = FIGURE_PNG;
    dp_export_job_run(&kind, workspace, figure);
}

static gboolean render_preview(gpointer data, GError **error)
{
    Figure *figure = data;
    figure->file =
        figure_render_preview(figure->scene, &figure->options, figure->preview_side, error);
    figure->preview = figure->file ? gdk_texture_new_from_bytes(figure->file, error) : NULL;
    return figure->preview != NULL;
}

static void on_previewed(gpointer owner, gpointer data, const GError *error)
{
    const Figure *figure = data;
    figure->preview_ready(owner, figure->preview);
}

void dp_figure_preview(DpWorkspace *workspace, int side, gpointer owner, DpPreviewReady *ready)
{
    static const DpExportKind kind = {render_preview, on_previewed, figure_free};
    Figure *figure = figure_new(workspace);
    figure->preview_side = side;
    figure->preview_ready = ready;
    dp_export_job_run(&kind, owner, figure);
}
