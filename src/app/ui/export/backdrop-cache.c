#include "app/ui/export/backdrop-cache.h"

#include <pthread.h>

enum {
    MOST_KEPT = 2 * FIGURE_MAX_PANELS
};

struct DpBackdropCache {
    pthread_mutex_t mutex;
    GArray *parts;     /* MapPart, oldest first */
    GPtrArray *layers; /* the BackdropLayer of each */
};

DpBackdropCache *dp_backdrop_cache_new(void)
{
    DpBackdropCache *cache = g_new(DpBackdropCache, 1);
    pthread_mutex_init(&cache->mutex, NULL);
    cache->parts = g_array_new(FALSE, FALSE, sizeof(MapPart));
    cache->layers = g_ptr_array_new_with_free_func((GDestroyNotify)backdrop_layer_unref);
    return cache;
}

void dp_backdrop_cache_free(DpBackdropCache *cache)
{
    pthread_mutex_destroy(&cache->mutex);
    g_array_unref(cache->parts);
    g_ptr_array_unref(cache->layers);
    g_free(cache);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DpBackdropCache, dp_backdrop_cache_free)

/* The length of the array if it is not there. */
static guint find_part(const GArray *parts, const MapPart *part)
{
    guint i = 0;
    while (i < parts->len && !map_part_equal(&g_array_index(parts, MapPart, i), part))
        i++;
    return i;
}

static gboolean compute_missing(DpBackdropCache *cache, const MapPart *parts, guint count,
                                const Monitor *monitor, GError **error)
{
    guint known = cache->parts->len;
    for (guint i = 0; i < count; i++) {
        if (find_part(cache->parts, &parts[i]) == cache->parts->len)
            g_array_append_val(cache->parts, parts[i]);
    }
    if (cache->parts->len == known)
        return TRUE;
    GPtrArray *layers = backdrop_layers_compute(&g_array_index(cache->parts, MapPart, known),
                                                cache->parts->len - known, BACKDROP_PICTURE_POINTS,
                                                0, monitor, error);
    if (layers)
        g_ptr_array_extend_and_steal(cache->layers, layers);
    g_array_set_size(cache->parts, cache->layers->len);
    return cache->layers->len > known;
}

gboolean dp_backdrop_cache_lay(DpBackdropCache *cache, const MapPart *parts, Scene *const *scenes,
                               guint count, const Monitor *monitor, GError **error)
{
    g_autoptr(DpBackdropCache) own = cache ? NULL : dp_backdrop_cache_new();
    cache = cache ? cache : own;
    pthread_mutex_lock(&cache->mutex);
    gboolean done = compute_missing(cache, parts, count, monitor, error);
    for (guint i = 0; done && i < count; i++)
        backdrop_layer_lay_in_figure(cache->layers->pdata[find_part(cache->parts, &parts[i])],
                                     scenes[i]);
    guint excess = MAX(cache->parts->len, MOST_KEPT) - MOST_KEPT;
    g_array_remove_range(cache->parts, 0, excess);
    g_ptr_array_remove_range(cache->layers, 0, excess);
    pthread_mutex_unlock(&cache->mutex);
    return done;
}
