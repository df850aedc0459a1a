#include "tasks/export.h"
#include "store/tables/crossing-table.h"

static void clear_source(gpointer source)
{
    g_clear_pointer(&((ExportSource *)source)->series, series_unref);
}

GArray *export_sources_new(void)
{
    GArray *sources = g_array_new(FALSE, FALSE, sizeof(ExportSource));
    g_array_set_clear_func(sources, clear_source);
    return sources;
}

static gboolean read_slice(const ExportSource *source, guint64 from, size_t count,
                           PendulumCrossing *slice, GError **error)
{
    if (!source->series)
        return atlas_read_crossings(source->atlas, source->id, from, count, slice, error);
    SeriesIter iter = series_iter(source->series, from, from + count);
    for (SeriesSpan span; series_iter_next(&iter, &span);) {
        for (size_t i = 0; i < span.count; i++)
            *slice++ = series_span_get(&span, i);
    }
    return TRUE;
}

gboolean export_table(const char *path, PendulumSection section, const GArray *sources,
                      const Monitor *monitor, GError **error)
{
    g_autoptr(Table) table = crossing_table_open(path, section, error);
    g_autofree PendulumCrossing *slice = g_new(PendulumCrossing, ATLAS_SLICE);
    gboolean done = table != NULL;
    for (guint i = 0; done && i < sources->len; i++) {
        const ExportSource *source = &g_array_index(sources, ExportSource, i);
        for (guint64 from = 0; done && from < source->count; from += ATLAS_SLICE) {
            CrossingRows rows = {source->number, source->energy, from + 1, slice,
                                 MIN(source->count - from, ATLAS_SLICE)};
            double fraction = (i + (double)from / (double)source->count) / sources->len;
            done = monitor_progress(monitor, fraction, error) &&
                   read_slice(source, from, rows.count, slice, error) &&
                   crossing_table_add(table, 0, section, &rows, error);
        }
    }
    return done && table_finish(table, error);
}

void export_add_layer(Scene *scene, const AtlasTrajectory *trajectory)
{
    g_autoptr(Series) series = series_new();
    SceneLayer layer = {
        .series = series,
        .color = trajectory->color,
        .has_start = trajectory->has_point,
        .start = trajectory->point,
    };
    scene_add_layer(scene, &layer);
}

gboolean export_load_layer(Figure *figure, guint panel, guint layer, Atlas *atlas,
                           const AtlasTrajectory *trajectory, const Monitor *monitor,
                           double progress, GError **error)
{
    guint64 total = trajectory->progress.checkpoint.crossings;
    g_autofree PendulumCrossing *slice = g_new(PendulumCrossing, MIN(total, ATLAS_SLICE));
    for (guint64 from = 0; from < total; from += ATLAS_SLICE) {
        size_t count = MIN(total - from, ATLAS_SLICE);
        if (!monitor_progress(monitor, progress, error) ||
            !atlas_read_crossings(atlas, trajectory->id, from, count, slice, error))
            return FALSE;
        figure_add_crossings(figure, panel, layer, slice, count);
    }
    return TRUE;
}

gboolean export_figure(const Figure *figure, Output *output, const Monitor *monitor, GError **error)
{
    return figure_write(figure, (ByteSink *)output_write, output, monitor, error) &&
           output_commit(output, error);
}

gboolean export_figure_to(const char *path, const Figure *figure, const Monitor *monitor,
                          GError **error)
{
    g_autoptr(Output) output = output_open(path, error);
    return output && export_figure(figure, output, monitor, error);
}
