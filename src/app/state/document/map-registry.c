#include "app/state/document/map-registry.h"

enum {
    MAX_SINGLE_UPDATES = 16 /* after more, the list is made anew */
};

/* Wider than dp_map_matches() allows. */
static const double ENERGY_MARGIN = 1e-11;

typedef struct {
    const Model *model;
    double energy;
    DpMap *map; /* not owned */
} Entry;

struct DpMapRegistry {
    GTree *entries; /* by model, and then by energy */
    GListStore *list;
    GPtrArray *pending; /* DpMap: those that may have to enter or leave the list */
    guint freeze_count;
    gboolean is_incomplete;
    GCallback changed;
    gpointer owner;
};

static int compare_numbers(double a, double b)
{
    return (a > b) - (a < b);
}

int dp_compare_models(const Model *a, const Model *b)
{
    int order = compare_numbers(a->section, b->section);
    for (int i = 0; order == 0 && i < MODEL_PARAMETER_COUNT; i++)
        order = compare_numbers(model_get(a, i), model_get(b, i));
    return order;
}

static int compare_entries(gconstpointer first, gconstpointer second, gpointer unused)
{
    const Entry *a = first, *b = second;
    int order = dp_compare_models(a->model, b->model);
    return order ? order : compare_numbers(a->energy, b->energy);
}

static int compare_in_list(DpMap *a, DpMap *b)
{
    int order = compare_numbers(dp_map_get_energy(a), dp_map_get_energy(b));
    return order ? order : dp_compare_models(dp_map_get_model(a), dp_map_get_model(b));
}

static Entry entry_of(DpMap *map)
{
    return (Entry){dp_map_get_model(map), dp_map_get_energy(map), map};
}

static DpMap *map_at(GTreeNode *node)
{
    return ((const Entry *)g_tree_node_key(node))->map;
}

GListModel *dp_map_registry_get_list(DpMapRegistry *registry)
{
    return G_LIST_MODEL(registry->list);
}

/* `position` is where it is in the list, or would be. */
static gboolean find_in_list(DpMapRegistry *registry, DpMap *map, guint *position)
{
    GListModel *list = dp_map_registry_get_list(registry);
    guint low = 0, high = g_list_model_get_n_items(list);
    while (low < high) {
        guint middle = low + (high - low) / 2;
        g_autoptr(DpMap) other = g_list_model_get_item(list, middle);
        if (compare_in_list(other, map) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    *position = low;
    g_autoptr(DpMap) found = g_list_model_get_item(list, low);
    return found == map;
}

static void update_list(DpMapRegistry *registry, DpMap *map)
{
    guint position;
    gboolean is_listed = find_in_list(registry, map, &position);
    if (is_listed && dp_map_get_size(map) == 0)
        g_list_store_remove(registry->list, position);
    else if (!is_listed && dp_map_get_size(map) > 0)
        g_list_store_insert(registry->list, position, map);
}

static int compare_elements(gconstpointer a, gconstpointer b)
{
    return compare_in_list(*(DpMap *const *)a, *(DpMap *const *)b);
}

static void rebuild_list(DpMapRegistry *registry)
{
    g_autoptr(GPtrArray) maps = g_ptr_array_new_with_free_func(g_object_unref);
    for (GTreeNode *node = g_tree_node_first(registry->entries); node;
         node = g_tree_node_next(node)) {
        if (dp_map_get_size(map_at(node)) > 0)
            g_ptr_array_add(maps, g_object_ref(map_at(node)));
    }
    g_ptr_array_sort(maps, compare_elements);
    g_list_store_splice(registry->list, 0, g_list_model_get_n_items(G_LIST_MODEL(registry->list)),
                        maps->pdata, maps->len);
}

void dp_map_registry_freeze(DpMapRegistry *registry)
{
    registry->freeze_count++;
}

void dp_map_registry_thaw(DpMapRegistry *registry)
{
    g_assert(registry->freeze_count > 0);
    if (--registry->freeze_count > 0)
        return;
    g_autoptr(GPtrArray) pending = registry->pending;
    registry->pending = g_ptr_array_new_with_free_func(g_object_unref);
    if (pending->len > MAX_SINGLE_UPDATES) {
        rebuild_list(registry);
        return;
    }
    for (guint i = 0; i < pending->len; i++)
        update_list(registry, pending->pdata[i]);
}

static void on_items_changed(DpMap *map, guint position, guint removed, guint added,
                             DpMapRegistry *registry)
{
    guint size = dp_map_get_size(map), earlier_size = size + removed - added;
    if ((size == 0) == (earlier_size == 0))
        return;
    if (registry->freeze_count > 0)
        g_ptr_array_add(registry->pending, g_object_ref(map));
    else
        update_list(registry, map);
}

static void forget_map(gpointer entries, GObject *map)
{
    Entry entry = entry_of((DpMap *)map);
    g_tree_remove(entries, &entry);
}

DpMap *dp_map_registry_ensure(DpMapRegistry *registry, const Model *model, double energy)
{
    Entry lowest = {model, energy * (1 - ENERGY_MARGIN)},
          highest = {model, energy * (1 + ENERGY_MARGIN)};
    for (GTreeNode *node = g_tree_lower_bound(registry->entries, &lowest);
         node && compare_entries(g_tree_node_key(node), &highest, NULL) <= 0;
         node = g_tree_node_next(node)) {
        if (dp_map_matches(map_at(node), model, energy))
            return g_object_ref(map_at(node));
    }

    DpMap *map = dp_map_new(model, energy);
    dp_map_set_incomplete(map, registry->is_incomplete);
    Entry entry = entry_of(map);
    g_tree_insert(registry->entries, g_memdup2(&entry, sizeof entry), NULL);
    g_object_weak_ref(G_OBJECT(map), forget_map, registry->entries);
    g_signal_connect(map, "items-changed", G_CALLBACK(on_items_changed), registry);
    g_signal_connect_swapped(map, "changed", registry->changed, registry->owner);
    return map;
}

void dp_map_registry_set_incomplete(DpMapRegistry *registry, gboolean is_incomplete)
{
    registry->is_incomplete = is_incomplete;
    for (GTreeNode *node = g_tree_node_first(registry->entries); node;
         node = g_tree_node_next(node))
        dp_map_set_incomplete(map_at(node), is_incomplete);
}

/* Views may hold on to maps and trajectories for longer than the engine lasts. */
void dp_map_registry_clear(DpMapRegistry *registry)
{
    for (GTreeNode *node = g_tree_node_first(registry->entries); node;
         node = g_tree_node_next(node)) {
        DpMap *map = map_at(node);
        g_object_weak_unref(G_OBJECT(map), forget_map, registry->entries);
        g_signal_handlers_disconnect_by_data(map, registry);
        g_signal_handlers_disconnect_by_data(map, registry->owner);
        for (guint i = 0; i < dp_map_get_size(map); i++)
            dp_trajectory_pause(dp_map_get(map, i));
    }
    g_tree_remove_all(registry->entries);
    g_ptr_array_set_size(registry->pending, 0);
    g_list_store_remove_all(registry->list);
}

DpMapRegistry *dp_map_registry_new(GCallback changed, gpointer owner)
{
    DpMapRegistry *registry = g_new(DpMapRegistry, 1);
    *registry = (DpMapRegistry){
        .entries = g_tree_new_full(compare_entries, NULL, g_free, NULL),
        .list = g_list_store_new(DP_TYPE_MAP),
        .pending = g_ptr_array_new_with_free_func(g_object_unref),
        .changed = changed,
        .owner = owner,
    };
    return registry;
}

void dp_map_registry_free(DpMapRegistry *registry)
{
    dp_map_registry_clear(registry);
    g_tree_unref(registry->entries);
    g_object_unref(registry->list);
    g_ptr_array_unref(registry->pending);
    g_free(registry);
}
