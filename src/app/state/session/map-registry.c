#include "app/state/session/map-registry.h"

struct DpMapRegistry {
    GListStore *list;
    /* Unowned. An empty map lives on while it is on show, or while an undo can fill it again. */
    GPtrArray *living;
};

DpMapRegistry *dp_map_registry_new(void)
{
    DpMapRegistry *map_registry = g_new(DpMapRegistry, 1);
    *map_registry = (DpMapRegistry){g_list_store_new(DP_TYPE_MAP), g_ptr_array_new()};
    return map_registry;
}

static void forget_map(gpointer living, GObject *map)
{
    g_ptr_array_remove_fast(living, map);
}

void dp_map_registry_clear(DpMapRegistry *map_registry)
{
    for (guint i = 0; i < map_registry->living->len; i++) {
        GObject *map = g_ptr_array_index(map_registry->living, i);
        g_object_weak_unref(map, forget_map, map_registry->living);
        g_signal_handlers_disconnect_by_data(map, map_registry->list);
    }
    g_ptr_array_set_size(map_registry->living, 0);
    g_list_store_remove_all(map_registry->list);
}

void dp_map_registry_free(DpMapRegistry *map_registry)
{
    dp_map_registry_clear(map_registry);
    g_ptr_array_unref(map_registry->living);
    g_object_unref(map_registry->list);
    g_free(map_registry);
}

GListModel *dp_map_registry_get_list(DpMapRegistry *map_registry)
{
    return G_LIST_MODEL(map_registry->list);
}

static int compare_energies(gconstpointer a, gconstpointer b, gpointer user_data)
{
    double first = dp_map_get_energy(DP_MAP((gpointer)a));
    double second = dp_map_get_energy(DP_MAP((gpointer)b));
    return (first > second) - (first < second);
}

static void file_map(DpMap *map, guint position, guint removed, guint added, GListStore *list)
{
    guint place;
    gboolean listed = g_list_store_find(list, map, &place);
    if (listed && dp_map_get_size(map) == 0)
        g_list_store_remove(list, place);
    else if (!listed && dp_map_get_size(map) > 0)
        g_list_store_insert_sorted(list, map, compare_energies, NULL);
}

DpMap *dp_map_registry_get_map(DpMapRegistry *map_registry, const Model *model, double energy)
{
    for (guint i = 0; i < map_registry->living->len; i++) {
        DpMap *map = g_ptr_array_index(map_registry->living, i);
        if (dp_map_matches(map, model, energy))
            return g_object_ref(map);
    }

    DpMap *map = dp_map_new(model, energy);
    g_ptr_array_add(map_registry->living, map);
    g_object_weak_ref(G_OBJECT(map), forget_map, map_registry->living);
    g_signal_connect_object(map, "items-changed", G_CALLBACK(file_map), map_registry->list, 0);
    return map;
}
