#include "tasks/map-figure.h"
#include "base/failure.h"
#include "engine/batch.h"

#include <math.h>

static const double SAME_ENERGY = 2e-9; /* relative */
/* A view this many times the size of the map shows it as less than a pixel. */
static const double WIDEST_VIEW = 1e5;

gboolean map_panel_shows(const MapPanel *panel, const Model *model, double energy)
{
    return fabs(energy - panel->energy) <= SAME_ENERGY * panel->energy &&
           model_equal(model, &panel->model);
}

MapPart map_panel_part(const MapPanel *panel, gboolean mirror)
{
    static const Viewport PLANE = {-INFINITY, INFINITY, -INFINITY, INFINITY};
    return map_part_of_view(&panel->model, panel->energy, panel->has_view ? &panel->view : &PLANE,
                            mirror);
}

gboolean views_are_zooms(const Viewport *views, guint count)
{
    for (guint i = 1; i < count; i++) {
        Viewport shared = viewport_intersect(&views[i - 1], &views[i]);
        if (!(viewport_area(&shared) > 0 &&
              viewport_area(&views[i]) < viewport_area(&views[i - 1])))
            return FALSE;
    }
    return count > 1;
}

static gboolean find_view(const MapPanel *panel, Viewport *view, GError **error)
{
    PendulumRegion region = model_region(&panel->model, panel->energy);
    Viewport whole = viewport_around_region(&region);
    *view = panel->has_view ? panel->view : whole;
    if (!panel->has_view)
        return TRUE;
    Viewport bounds = viewport_zoom(&whole, (PendulumPoint){0, 0}, 1 / WIDEST_VIEW);
    if (!viewport_contains(&bounds, (PendulumPoint){view->x_min, view->y_min}) ||
        !viewport_contains(&bounds, (PendulumPoint){view->x_max, view->y_max}))
        return fail(error, FAILURE_BAD_INPUT,
                    "the view lies far outside the map, which is %g,%g,%g,%g", whole.x_min,
                    whole.x_max, whole.y_min, whole.y_max);
    /* With room for the rounding of a view that is copied from the deepest zoom. */
    Viewport wider = viewport_zoom(view, (PendulumPoint){view->x_min, view->y_min}, 0.5);
    return viewport_zoom_left(&wider, &whole) > 1 ||
           fail(error, FAILURE_BAD_INPUT, "the view is too narrow for its numbers to resolve");
}

Figure *map_figure_new(const FigureOptions *options, const MapPanel *panels, guint count,
                       gboolean mirror, GError **error)
{
    g_autofree Viewport *views = g_new(Viewport, count);
    gboolean one_map = TRUE;
    for (guint i = 0; i < count; i++) {
        if (!find_view(&panels[i], &views[i], error))
            return NULL;
        one_map = one_map && map_panel_shows(panels, &panels[i].model, panels[i].energy);
    }

    g_autoptr(Figure) figure =
        figure_new(options, one_map && views_are_zooms(views, count) ? FIGURE_ZOOMS : FIGURE_GRID);
    for (guint i = 0; i < count; i++) {
        Scene *scene = scene_new_for_map(&panels[i].model, panels[i].energy);
        scene->viewport = views[i];
        scene->mirror = mirror;
        if (one_map && panels[i].name) {
            g_free(scene->panel_label);
            scene->panel_label = g_strdup(panels[i].name);
        }
        figure_add_scene(figure, scene);
    }
    return figure_check(figure, error) ? g_steal_pointer(&figure) : NULL;
}

typedef struct {
    const MapPart *parts;
    size_t points;
    GPtrArray *layers;

    Table *table;
    guint views; /* of each energy */
    gboolean with_energy;
    guint64 curves;
    const Monitor *monitor;
    gboolean falls_short;
} BackdropJob;

BATCH_DEFINE_SLICED(backdrop)

static gpointer begin(gpointer owner, guint part, GError **error)
{
    const BackdropJob *job = owner;
    return backdrop_new(&job->parts[part], job->points);
}

static gboolean keep_layer(gpointer owner, guint part, gpointer backdrop, GError **error)
{
    g_ptr_array_add(((BackdropJob *)owner)->layers,
                    backdrop_layer_ref(backdrop_get_layer(backdrop)));
    return TRUE;
}

GPtrArray *backdrop_layers_compute(const MapPart *parts, guint count, size_t points, guint threads,
                                   const Monitor *monitor, GError **error)
{
    static const BatchKind KIND = {begin, BATCH_SLICED(backdrop), keep_layer};
    g_autoptr(GPtrArray) layers =
        g_ptr_array_new_with_free_func((GDestroyNotify)backdrop_layer_unref);
    return batch_run(&KIND, &(BackdropJob){parts, points, layers}, count, threads, monitor, error)
               ? g_steal_pointer(&layers)
               : NULL;
}

static MapPart *list_parts(const MapPanel *panels, guint count, gboolean mirror, GError **error)
{
    g_autofree MapPart *parts = g_new(MapPart, count);
    for (guint i = 0; i < count; i++) {
        parts[i] = map_panel_part(&panels[i], mirror);
        if (!map_part_check(&parts[i], "the view", error))
            return NULL;
    }
    return g_steal_pointer(&parts);
}

gboolean map_figure_add_backdrops(Figure *figure, const MapPanel *panels, size_t points,
                                  guint threads, const Monitor *monitor, GError **error)
{
    guint count = figure_count_panels(figure);
    g_autofree MapPart *parts =
        list_parts(panels, count, figure_get_scene(figure, 0)->mirror, error);
    g_autoptr(GPtrArray) layers =
        parts ? backdrop_layers_compute(parts, count, points, threads, monitor, error) : NULL;
    for (guint i = 0; layers && i < count; i++)
        backdrop_layer_lay_in_figure(layers->pdata[i], figure_get_scene(figure, i));
    return layers != NULL;
}

static gboolean write_rows(gpointer owner, guint part, gpointer backdrop, GError **error)
{
    BackdropJob *job = owner;
    double energy = job->parts[part].energy;
    if (backdrop_count_points(backdrop) < job->points) {
        monitor_message(job->monitor,
                        "at energy %g only %zu points were found, as its motions seldom cross "
                        "the section in view",
                        energy, backdrop_count_points(backdrop));
        job->falls_short = TRUE;
    }
    const Cell view = {.count = part % job->views + 1};
    const Cell more[BACKDROP_MORE_COLUMNS] = {job->with_energy ? (Cell){.real = energy} : view,
                                              view};
    return backdrop_write(backdrop, job->table, &job->curves, more, error);
}

gboolean backdrop_table_write(const char *path, const MapPanel *panels, guint count, size_t points,
                              guint threads, const Monitor *monitor, GError **error)
{
    static const BatchKind KIND = {begin, BATCH_SLICED(backdrop), write_rows};
    static const Column MORE[] = {{"energy", COLUMN_REAL}, {"view", COLUMN_COUNT}};
    /* A table holds crossings and no images. */
    g_autofree MapPart *parts = list_parts(panels, count, FALSE, error);
    if (!parts)
        return FALSE;
    BackdropJob job = {parts, points, .views = 1, .monitor = monitor};
    while (job.views < count && panels[job.views].energy == panels->energy &&
           !map_part_equal(&parts[job.views], parts))
        job.views++;
    job.with_energy = job.views < count;

    g_autoptr(Table) table =
        backdrop_open_table(path, panels->model.section, MORE + !job.with_energy,
                            job.with_energy + (job.views > 1), error);
    job.table = table;
    return table && batch_run(&KIND, &job, count, threads, monitor, error) &&
           table_finish(table, error) &&
           (!job.falls_short || fail(error, FAILURE_FAILED, "the table has too few points"));
}
