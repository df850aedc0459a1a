#include "app/state/atlas/point-loader.h"

/* Points. */
enum {
    FIRST_SLICE = 1024,
    LARGEST_SLICE = 256 * 1024 /* a save may have to wait for one */
};

struct DpPointLoader {
    DpIoQueue *queue;
    DpAtlasConnection *connection;
    DpPointsLoaded *loaded;
    gpointer user_data;
    GHashTable *loading; /* the trajectories that have a request in the queue */
    int priority;        /* rises with each map */
};

typedef struct {
    DpPointLoader *loader;
    DpTrajectory *trajectory;
    AtlasTrajectory record;

    Series *points; /* of a slice: the trajectory's own */
    int priority;

    GTask *task; /* of a sample */
    guint limit;
    GArray *dots;
} ReadRequest;

DpPointLoader *dp_point_loader_new(DpIoQueue *queue, DpAtlasConnection *connection,
                                   DpPointsLoaded *loaded, gpointer user_data)
{
    DpPointLoader *loader = g_new(DpPointLoader, 1);
    *loader = (DpPointLoader){queue, connection, loaded, user_data, g_hash_table_new(NULL, NULL)};
    return loader;
}

void dp_point_loader_free(DpPointLoader *loader)
{
    g_hash_table_unref(loader->loading);
    g_free(loader);
}

static ReadRequest *request_new(DpPointLoader *loader, DpTrajectory *trajectory)
{
    ReadRequest *request = g_new(ReadRequest, 1);
    *request = (ReadRequest){loader, g_object_ref(trajectory), dp_trajectory_describe(trajectory)};
    request->record.name = g_strdup(request->record.name);
    return request;
}

static void request_free(gpointer data)
{
    ReadRequest *request = data;
    if (request->task) /* the atlas was closed first */
        g_task_return_new_error(request->task, G_IO_ERROR, G_IO_ERROR_CANCELLED, "closed");
    g_clear_object(&request->task);
    atlas_trajectory_clear(&request->record);
    g_object_unref(request->trajectory);
    g_clear_pointer(&request->points, series_unref);
    g_clear_pointer(&request->dots, g_array_unref);
    g_free(request);
}

static gboolean read_slice(gpointer data, GError **error)
{
    ReadRequest *request = data;
    size_t loaded = series_count(request->points);
    size_t count = MIN(loaded + CLAMP(3 * loaded, FIRST_SLICE, LARGEST_SLICE),
                       request->record.progress.checkpoint.crossings);
    return dp_atlas_connection_read(request->loader->connection, &request->record, request->points,
                                    count, error);
}

static void request_slice(DpPointLoader *loader, DpTrajectory *trajectory, int priority);

static void on_slice_read(gpointer data, const GError *error)
{
    ReadRequest *request = data;
    DpPointLoader *loader = request->loader;
    DpTrajectory *trajectory = request->trajectory;
    if (request->points != dp_trajectory_get_series(trajectory)) { /* it has been restarted */
        g_hash_table_remove(loader->loading, trajectory);
        return;
    }
    /* It may have grown since the request was made. */
    guint64 stored = dp_trajectory_describe(trajectory).progress.checkpoint.crossings;
    if (!error && series_count(request->points) < stored) {
        request_slice(loader, trajectory, request->priority);
        dp_trajectory_show_loaded(trajectory);
        return;
    }
    g_hash_table_remove(loader->loading, trajectory);
    dp_trajectory_finish_loading(request->trajectory, error ? NULL : request->points);
    loader->loaded(loader->user_data, trajectory, error);
}

static void request_slice(DpPointLoader *loader, DpTrajectory *trajectory, int priority)
{
    static const DpIoRequestKind kind = {read_slice, on_slice_read, request_free};
    ReadRequest *request = request_new(loader, trajectory);
    request->points = series_ref(dp_trajectory_get_series(trajectory));
    request->priority = priority;
    dp_io_queue_push(loader->queue, &kind, request, priority);
}

void dp_point_loader_load(DpPointLoader *loader, DpTrajectory *trajectory)
{
    if (dp_trajectory_is_loading(trajectory) && g_hash_table_add(loader->loading, trajectory))
        request_slice(loader, trajectory, loader->priority);
}

void dp_point_loader_load_map(DpPointLoader *loader, DpMap *map)
{
    loader->priority++;
    for (guint i = 0; i < dp_map_get_size(map); i++)
        dp_point_loader_load(loader, dp_map_get(map, i));
}

void dp_point_loader_wait(DpPointLoader *loader, DpTrajectory *trajectory)
{
    while (g_hash_table_contains(loader->loading, trajectory))
        dp_io_queue_wait(loader->queue);
}

static gboolean read_sample(gpointer data, GError **error)
{
    ReadRequest *request = data;
    if (g_cancellable_set_error_if_cancelled(g_task_get_cancellable(request->task), error))
        return FALSE;
    request->dots = dp_atlas_connection_sample(request->loader->connection, &request->record,
                                               request->limit, error);
    return request->dots != NULL;
}

static void on_sample_read(gpointer data, const GError *error)
{
    ReadRequest *request = data;
    g_autoptr(GTask) task = g_steal_pointer(&request->task);
    if (error)
        g_task_return_error(task, g_error_copy(error));
    else
        g_task_return_pointer(task, g_steal_pointer(&request->dots), (GDestroyNotify)g_array_unref);
}

void dp_point_loader_sample(DpPointLoader *loader, DpMap *map, guint limit, GTask *task)
{
    static const DpIoRequestKind kind = {read_sample, on_sample_read, request_free};
    g_assert(dp_map_is_loading(map));
    guint stored = 0; /* one that is loading is in the file, and leads to the map there */
    while (!dp_trajectory_is_loading(dp_map_get(map, stored)))
        stored++;
    ReadRequest *request = request_new(loader, dp_map_get(map, stored));
    request->task = g_object_ref(task);
    request->limit = limit;
    dp_io_queue_push(loader->queue, &kind, request, 0);
}
