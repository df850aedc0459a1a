/* The fractal and the heat map, which are computed again at the figure's resolution. */
#include "app/ui/export/command-line.h"
#include "app/ui/export/subject.h"
#include "base/failure.h"
#include "plot/field-legend.h"
#include "tasks/field/field-export.h"

#include <glib/gi18n.h>

enum {
    FRACTAL,
    HEAT_MAP
};

/* The most cells in a panel of a chain's preview, which the screen cannot supply. */
static const double DRAFT_CELLS[] = {[FIELD_FLIP_TIME] = 200 * 200, [FIELD_LYAPUNOV] = 32 * 32};

typedef struct {
    FieldJob jobs[FIGURE_MAX_PANELS];
    guint count;
    GPtrArray *files; /* FieldFile */
    Scene *seen;      /* holds the cells of a draft */
} Cells;

static FieldJob get_job(const DpExport *export)
{
    DpFractal *fractal = export->scope.workspace->fractal;
    if (export->subject->variant == FRACTAL)
        return (FieldJob){dp_fractal_get_field(fractal)->plane, *dp_fractal_get_viewport(fractal)};
    DpMap *map = dp_scope_get_map(&export->scope);
    return (FieldJob){{*dp_map_get_model(map), FIELD_LYAPUNOV, dp_map_get_energy(map)},
                      *dp_map_get_viewport(map)};
}

static void cells_free(gpointer data)
{
    Cells *cells = data;
    g_clear_pointer(&cells->files, g_ptr_array_unref);
    g_clear_pointer(&cells->seen, scene_free);
    g_free(cells);
}

static gboolean plan_cells(DpExport *export, GError **error)
{
    Cells *cells =
        g_memdup2(&(Cells){{get_job(export)}, MAX(export->views->len, 1)}, sizeof *cells);
    for (guint i = 0; i < export->views->len; i++)
        cells->jobs[i] =
            (FieldJob){cells->jobs->plane, g_array_index(export->views, DpPanelView, i).viewport};
    export->data = cells;
    export->free_data = cells_free;
    return figure_options_check(&export->options, error) &&
           field_jobs_fit(cells->jobs, cells->count, &export->options, error);
}

static void coarsen(FieldJob *job)
{
    double scale = fmin(sqrt(DRAFT_CELLS[job->plane.quantity] / job->width / job->height), 1);
    job->width = (int)ceil(scale * job->width);
    job->height = (int)ceil(scale * job->height);
}

static gboolean compute(Cells *cells, const Monitor *monitor, GError **error)
{
    cells->files = field_jobs_compute(cells->jobs, cells->count, (Shard){1, 1}, 0, monitor, error);
    return cells->files != NULL;
}

static gboolean finish_figure(DpExport *export, const Monitor *monitor, GError **error)
{
    Cells *cells = export->data;
    for (guint i = 0; export->is_draft && i < cells->count; i++)
        coarsen(&cells->jobs[i]);
    if (!compute(cells, monitor, error))
        return FALSE;
    FieldFile *const *files = (FieldFile **)cells->files->pdata;
    export->figure = field_figure_new(files, cells->count, &export->options);
    return field_files_check_reads(files, cells->count, error);
}

static gboolean make_figure(DpExport *export, GError **error)
{
    if (!plan_cells(export, error))
        return FALSE;
    if (!export->is_draft || export->views->len > 0) {
        export->finish = finish_figure;
        return TRUE;
    }
    Cells *cells = export->data;
    DpWorkspace *workspace = export->scope.workspace;
    cells->seen = export->subject->variant == FRACTAL ? dp_fractal_make_scene(workspace->fractal)
                                                      : dp_workspace_make_scene(workspace);
    if (!field_image_find(cells->seen))
        return fail(error, FAILURE_FAILED, _("no cell has been computed yet"));
    FieldImage image = *field_image_find(cells->seen);
    image.free_source = NULL;
    image.beneath_points = FALSE;
    Scene *scene = field_plane_create_scene(&cells->jobs->plane, &cells->jobs->view);
    field_image_add_to_scene(&image, scene);
    field_legend_add_to_scene(&image.scale, scene);
    export->figure = figure_new(&export->options, FIGURE_GRID);
    figure_add_scene(export->figure, scene);
    return TRUE;
}

static gboolean finish_numbers(DpExport *export, const Monitor *monitor, GError **error)
{
    Cells *cells = export->data;
    FieldTarget target;
    return field_target_init(&target, export->path, FALSE, &export->options, error) &&
           compute(cells, monitor, error) &&
           field_export(cells->files->pdata[0], &target, monitor, error);
}

static gboolean write_numbers(DpExport *export, GError **error)
{
    if (export->views->len > 1)
        return fail(error, FAILURE_BAD_INPUT,
                    _("a table holds the cells of one view. Tick only that one"));
    export->finish = finish_numbers;
    return plan_cells(export, error);
}

static gboolean spell_command(DpExport *export, GString *command, const char **caveat,
                              GError **error)
{
    FieldJob job = get_job(export);
    Viewport whole = field_plane_whole(&job.plane);
    g_string_append(command, " field");
    dp_command_add_plane(command, &job.plane);
    for (guint i = 0; i < export->views->len; i++) {
        const Viewport *view = &g_array_index(export->views, DpPanelView, i).viewport;
        dp_command_add_panel_view(command, NULL, viewport_equal(view, &whole) ? NULL : view);
    }
    if (export->views->len == 0 && !viewport_equal(&job.view, &whole))
        dp_command_add_view(command, &job.view);
    return TRUE;
}

static const char *explain_no_fractal(const DpExportScope *scope)
{
    DpFractal *fractal = scope->workspace->fractal;
    if (dp_fractal_get_active(fractal) && dp_fractal_get_field(fractal)->values)
        return NULL;
    const char *remark = dp_fractal_get_remark(fractal);
    return remark ? remark : _("Open the Fractal view first.");
}

static const char *explain_no_heat_map(const DpExportScope *scope)
{
    return isnan(dp_heat_map_get_top(scope->workspace->heat_map))
               ? _("Turn on the heat map, under Analysis.")
               : NULL;
}

#define METHODS make_figure, write_numbers, spell_command

const DpSubject DP_FIELD_SUBJECTS[] = {
    {"heat-map", N_("Heat Map"), 0, HEAT_MAP, explain_no_heat_map, METHODS},
    {"fractal", N_("Fractal"), DP_SUBJECT_FRACTAL_ZOOMS, FRACTAL, explain_no_fractal, METHODS},
    {0},
};
