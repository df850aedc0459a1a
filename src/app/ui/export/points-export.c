#include "app/ui/export/points-export.h"
#include "app/ui/export/export-job.h"
#include "store/tables/crossing-table.h"

#include <glib/gi18n.h>

/* What one trajectory held when the export began. */
typedef struct {
    guint number;
    double energy;
    Series *series;
    size_t count;
} Snapshot;

typedef struct {
    char *path;
    PendulumSection section;
    GArray *snapshots;
} Points;

static void clear_snapshot(gpointer snapshot)
{
    series_unref(((Snapshot *)snapshot)->series);
}

static void points_free(gpointer data)
{
    Points *points = data;
    g_array_unref(points->snapshots);
    g_free(points->path);
    g_free(points);
}

static gboolean add_rows(Table *table, PendulumSection section, const Snapshot *snapshot,
                         GError **error)
{
    PendulumCrossing crossing;
    CrossingRows row = {snapshot->number, snapshot->energy, 1, &crossing, 1};
    SeriesIter iter = series_iter(snapshot->series, 0, snapshot->count);
    for (SeriesSpan span; series_iter_next(&iter, &span);) {
        for (size_t i = 0; i < span.count; i++, row.first_n++) {
            crossing = series_span_get(&span, i);
            if (!crossing_table_add(table, 0, section, &row, error))
                return FALSE;
        }
    }
    return TRUE;
}

static gboolean save(gpointer data, GError **error)
{
    const Points *points = data;
    g_autoptr(Table) table = crossing_table_open(points->path, points->section, error);
    if (!table)
        return FALSE;
    for (guint i = 0; i < points->snapshots->len; i++) {
        if (!add_rows(table, points->section, &g_array_index(points->snapshots, Snapshot, i),
                      error))
            return FALSE;
    }
    return table_end_part(table, 0, error) && table_commit(table, error);
}

static void on_saved(gpointer workspace, gpointer data, const GError *error)
{
    dp_export_report(workspace, ((Points *)data)->path, error);
}

void dp_points_save(DpWorkspace *workspace, const char *path)
{
    static const DpExportKind kind = {save, on_saved, points_free};
    if (!dp_map_require_points(dp_selection_get_map(workspace->selection), workspace->notifier))
        return;
    DpMap *map = dp_selection_get_map(workspace->selection);
    Points *points = g_new(Points, 1);
    *points = (Points){g_strdup(path), dp_map_get_model(map)->section,
                       g_array_new(FALSE, FALSE, sizeof(Snapshot))};
    g_array_set_clear_func(points->snapshots, clear_snapshot);

    for (guint i = 0; i < dp_map_get_size(map); i++) {
        DpTrajectory *trajectory = dp_map_get(map, i);
        if (!dp_map_shows(map, trajectory))
            continue;
        Snapshot snapshot = {
            .number = i + 1,
            .energy = motion_energy(dp_trajectory_get_data(trajectory)),
            .series = series_ref(dp_trajectory_get_series(trajectory)),
            .count = dp_trajectory_get_count(trajectory),
        };
        g_array_append_val(points->snapshots, snapshot);
    }
    dp_notify(workspace->notifier, _("Exporting the points…"));
    dp_export_job_run(&kind, workspace, points);
}
