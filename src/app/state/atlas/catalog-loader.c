#include "app/state/atlas/catalog-loader.h"

enum {
    SLICE = 500 /* trajectories: a few milliseconds */
};

struct DpCatalogLoader {
    DpIoQueue *queue;
    DpAtlasConnection *connection;
    DpChangeTracker *tracker;
    DpDocument *document;
    DpCatalogLoaded *loaded;
    gpointer user_data;

    GPtrArray *expected; /* DpSnapshot */
    DpAtlasContents *contents;
    GHashTable *known; /* once the contents have come */
    guint next, idle;
};

static gboolean take_slice(gpointer data)
{
    DpCatalogLoader *loader = data;
    guint count = loader->contents->records->len, first = loader->next;
    loader->next = MIN(first + SLICE, count);
    dp_change_tracker_adopt(loader->tracker, loader->contents, first, loader->next, loader->known);
    if (loader->next < count)
        return G_SOURCE_CONTINUE;

    g_clear_handle_id(&loader->idle, g_source_remove);
    dp_change_tracker_adopt_notes(loader->tracker, loader->contents);
    dp_document_thaw_maps(loader->document);
    loader->loaded(loader->user_data, NULL);
    return G_SOURCE_REMOVE;
}

static gboolean read_catalog(gpointer data, GError **error)
{
    DpCatalogLoader *loader = data;
    loader->contents = dp_atlas_connection_reread(loader->connection, loader->expected, error);
    return loader->contents != NULL;
}

static void on_catalog_read(gpointer data, const GError *error)
{
    DpCatalogLoader *loader = data;
    if (error) {
        loader->loaded(loader->user_data, error);
        return;
    }
    loader->known = dp_change_tracker_index(loader->tracker);
    dp_document_freeze_maps(loader->document);
    loader->idle = g_idle_add(take_slice, loader);
}

DpCatalogLoader *dp_catalog_loader_new(DpIoQueue *queue, DpAtlasConnection *connection,
                                       DpChangeTracker *tracker, DpDocument *document,
                                       DpCatalogLoaded *loaded, gpointer user_data)
{
    static const DpIoRequestKind kind = {read_catalog, on_catalog_read};
    DpCatalogLoader *loader = g_new(DpCatalogLoader, 1);
    *loader = (DpCatalogLoader){queue,
                                connection,
                                tracker,
                                document,
                                loaded,
                                user_data,
                                .expected = dp_change_tracker_list_saved(tracker)};
    dp_io_queue_push(queue, &kind, loader, G_MAXINT);
    return loader;
}

void dp_catalog_loader_free(DpCatalogLoader *loader)
{
    if (loader->idle)
        dp_document_thaw_maps(loader->document);
    g_clear_handle_id(&loader->idle, g_source_remove);
    g_ptr_array_unref(loader->expected);
    g_clear_pointer(&loader->contents, dp_atlas_contents_free);
    g_clear_pointer(&loader->known, g_hash_table_unref);
    g_free(loader);
}

void dp_catalog_loader_wait(DpCatalogLoader *loader)
{
    if (loader->idle)
        take_slice(loader);
    else
        dp_io_queue_wait(loader->queue);
}
