/* Reading points when they are needed. The trajectories of a map take turns, each with a growing
 * instalment, so that a large map shows at once and then fills in. */
#include "app/state/atlas/autosave-private.h"

#include <glib/gi18n.h>

enum {
    FIRST_INSTALMENT = 1024,
    LARGEST_INSTALMENT = 256 * 1024 /* a save may have to wait for one */
};

typedef struct {
    DpAtlasConnection *volume;
    AtlasTrajectory record;
    DpTrajectory *trajectory;
    Series *points; /* the trajectory's own */
    int urgency;

    GTask *task; /* of a sample */
    guint limit;
    GArray *dots;
} Reading;

static Reading *reading_new(DpAutosave *self, DpTrajectory *trajectory)
{
    Reading *reading = g_new(Reading, 1);
    *reading =
        (Reading){self->volume, dp_trajectory_describe(trajectory), g_object_ref(trajectory)};
    reading->record.name = g_strdup(reading->record.name);
    return reading;
}

static void reading_free(gpointer data)
{
    Reading *reading = data;
    if (reading->task) /* the atlas was closed first */
        g_task_return_new_error(reading->task, G_IO_ERROR, G_IO_ERROR_CANCELLED, "closed");
    g_clear_object(&reading->task);
    atlas_trajectory_clear(&reading->record);
    g_object_unref(reading->trajectory);
    g_clear_pointer(&reading->points, series_unref);
    g_clear_pointer(&reading->dots, g_array_unref);
    g_free(reading);
}

static gboolean load(gpointer data, GError **error)
{
    Reading *reading = data;
    size_t loaded = series_count(reading->points);
    size_t count = MIN(loaded + CLAMP(3 * loaded, FIRST_INSTALMENT, LARGEST_INSTALMENT),
                       reading->record.progress.checkpoint.crossings);
    return dp_atlas_connection_read(reading->volume, &reading->record, reading->points, count,
                                    error);
}

static void send_for_points(DpAutosave *self, DpTrajectory *trajectory, int urgency);

static void on_loaded(gpointer autosave, gpointer data, const GError *error)
{
    DpAutosave *self = autosave;
    Reading *reading = data;
    if (!error && series_count(reading->points) < reading->record.progress.checkpoint.crossings) {
        send_for_points(self, reading->trajectory, reading->urgency);
        dp_trajectory_show_loaded(reading->trajectory);
        return;
    }

    g_hash_table_remove(self->loading, reading->trajectory);
    dp_trajectory_finish_loading(reading->trajectory, error ? NULL : reading->points);
    dp_autosave_note_change(self); /* its removal may have waited for this */
    if (error) {
        g_autofree char *notice =
            g_strdup_printf(_("Some points are missing from the map: %s"), error->message);
        dp_autosave_set_notice(self, notice);
    }
}

static void send_for_points(DpAutosave *self, DpTrajectory *trajectory, int urgency)
{
    static const DpIoRequest request = {load, on_loaded, reading_free};
    Reading *reading = reading_new(self, trajectory);
    reading->points = series_ref(dp_trajectory_get_series(trajectory));
    reading->urgency = urgency;
    dp_io_queue_send(self->io_queue, &request, reading, urgency);
}

void dp_autosave_load(DpAutosave *self, DpTrajectory *trajectory)
{
    if (dp_trajectory_is_loading(trajectory) && g_hash_table_add(self->loading, trajectory))
        send_for_points(self, trajectory, self->load_urgency);
}

void dp_autosave_load_shown_map(DpAutosave *self)
{
    DpMap *map = dp_selection_get_map(self->selection);
    self->load_urgency++;
    for (guint i = 0; i < dp_map_get_size(map); i++)
        dp_autosave_load(self, dp_map_get(map, i));
}

static gboolean sample(gpointer data, GError **error)
{
    Reading *reading = data;
    if (g_cancellable_set_error_if_cancelled(g_task_get_cancellable(reading->task), error))
        return FALSE;
    reading->dots =
        dp_atlas_connection_sample(reading->volume, &reading->record, reading->limit, error);
    return reading->dots != NULL;
}

static void on_sampled(gpointer autosave, gpointer data, const GError *error)
{
    Reading *reading = data;
    g_autoptr(GTask) task = g_steal_pointer(&reading->task);
    if (error)
        g_task_return_error(task, g_error_copy(error));
    else
        g_task_return_pointer(task, g_steal_pointer(&reading->dots), (GDestroyNotify)g_array_unref);
}

void dp_autosave_sample(DpAutosave *self, DpMap *map, guint limit, GTask *task)
{
    static const DpIoRequest request = {sample, on_sampled, reading_free};
    guint stored = 0;
    while (!dp_trajectory_is_loading(dp_map_get(map, stored)))
        stored++;
    Reading *reading = reading_new(self, dp_map_get(map, stored));
    reading->task = g_object_ref(task);
    reading->limit = limit;
    dp_io_queue_send(self->io_queue, &request, reading, 0);
}
