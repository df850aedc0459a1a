#include "shelf.h"

struct DpShelf {
    GListStore *list;
    /* Unowned. An empty map lives on while it is on show, or while an undo can fill it again. */
    GPtrArray *living;
};

DpShelf *dp_shelf_new(void)
{
    DpShelf *shelf = g_new(DpShelf, 1);
    *shelf = (DpShelf){g_list_store_new(DP_TYPE_MAP), g_ptr_array_new()};
    return shelf;
}

static void forget_map(gpointer living, GObject *map)
{
    g_ptr_array_remove_fast(living, map);
}

void dp_shelf_clear(DpShelf *shelf)
{
    for (guint i = 0; i < shelf->living->len; i++) {
        GObject *map = g_ptr_array_index(shelf->living, i);
        g_object_weak_unref(map, forget_map, shelf->living);
        g_signal_handlers_disconnect_by_data(map, shelf->list);
    }
    g_ptr_array_set_size(shelf->living, 0);
    g_list_store_remove_all(shelf->list);
}

void dp_shelf_free(DpShelf *shelf)
{
    dp_shelf_clear(shelf);
    g_ptr_array_unref(shelf->living);
    g_object_unref(shelf->list);
    g_free(shelf);
}

GListModel *dp_shelf_get_list(DpShelf *shelf)
{
    return G_LIST_MODEL(shelf->list);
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

DpMap *dp_shelf_get_map(DpShelf *shelf, const PendulumModel *model, double energy)
{
    for (guint i = 0; i < shelf->living->len; i++) {
        DpMap *map = g_ptr_array_index(shelf->living, i);
        if (dp_map_matches(map, model, energy))
            return g_object_ref(map);
    }

    DpMap *map = dp_map_new(model, energy);
    g_ptr_array_add(shelf->living, map);
    g_object_weak_ref(G_OBJECT(map), forget_map, shelf->living);
    g_signal_connect_object(map, "items-changed", G_CALLBACK(file_map), shelf->list, 0);
    return map;
}
