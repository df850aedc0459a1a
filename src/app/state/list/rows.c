#include "app/state/list/rows.h"
#include "app/state/list-change.h"
#include "app/state/signals.h"

struct _DpRows {
    GObject parent_instance;
    DpSelection *selection;
    GSignalGroup *map_signals;
    GPtrArray *items;
    GHashTable *groups; /* by number. A group stays the same object, so that its row stays too */
    guint update_source;
};

static void list_model_init(GListModelInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE(DpRows, dp_rows, G_TYPE_OBJECT,
                              G_IMPLEMENT_INTERFACE(G_TYPE_LIST_MODEL, list_model_init))

static guint updated_signal;

static GType get_item_type(GListModel *list)
{
    return G_TYPE_OBJECT;
}

static guint get_n_items(GListModel *list)
{
    return DP_ROWS(list)->items->len;
}

static gpointer get_item(GListModel *list, guint position)
{
    return position < get_n_items(list) ? g_object_ref(DP_ROWS(list)->items->pdata[position])
                                        : NULL;
}

static void list_model_init(GListModelInterface *iface)
{
    iface->get_item_type = get_item_type;
    iface->get_n_items = get_n_items;
    iface->get_item = get_item;
}

gboolean dp_rows_find(DpRows *self, gconstpointer item, guint *position)
{
    return g_ptr_array_find(self->items, item, position);
}

static void empty_group(gpointer number, gpointer group, gpointer data)
{
    g_ptr_array_set_size(DP_GROUP(group)->members, 0);
}

/* The trajectories in no group, and each group in the place of its first member. Borrowed. */
static GPtrArray *sort_into_groups(DpRows *self, DpMap *map)
{
    g_hash_table_foreach(self->groups, empty_group, NULL);
    GPtrArray *tops = g_ptr_array_new();
    for (guint i = 0; i < dp_map_get_size(map); i++) {
        DpTrajectory *trajectory = dp_map_get(map, i);
        guint number = dp_trajectory_get_group(trajectory);
        if (number == 0) {
            g_ptr_array_add(tops, trajectory);
            continue;
        }
        DpGroup *group = g_hash_table_lookup(self->groups, &number);
        if (!group) {
            group = dp_group_new(number);
            g_hash_table_insert(self->groups, &group->number, group);
        }
        if (group->members->len == 0)
            g_ptr_array_add(tops, group);
        g_ptr_array_add(group->members, g_object_ref(trajectory));
    }
    return tops;
}

static GPtrArray *list_items(DpRows *self)
{
    DpTrajectory *selected = dp_selection_get_trajectory(self->selection);
    g_autoptr(GPtrArray) tops = sort_into_groups(self, dp_selection_get_map(self->selection));
    GPtrArray *items = g_ptr_array_new_full(tops->len, g_object_unref);
    for (guint i = 0; i < tops->len; i++) {
        g_ptr_array_add(items, g_object_ref(tops->pdata[i]));
        if (!DP_IS_GROUP(tops->pdata[i]))
            continue;
        DpGroup *group = tops->pdata[i];
        gboolean open = dp_group_is_open(group);
        for (guint j = 0; j < group->members->len; j++) {
            if (open || group->members->pdata[j] == selected)
                g_ptr_array_add(items, g_object_ref(group->members->pdata[j]));
        }
    }
    return items;
}

static void update(DpRows *self)
{
    g_clear_handle_id(&self->update_source, g_source_remove);
    g_signal_group_set_target(self->map_signals, dp_selection_get_map(self->selection));
    g_autoptr(GPtrArray) old = self->items;
    self->items = list_items(self);
    DpListChange change = dp_list_change_between(old, self->items, g_direct_equal);
    if (change.removed > 0 || change.added > 0)
        g_list_model_items_changed(G_LIST_MODEL(self), change.position, change.removed,
                                   change.added);
    g_signal_emit(self, updated_signal, 0);
}

static gboolean on_update_due(gpointer self)
{
    update(self);
    return G_SOURCE_REMOVE;
}

/* Once for a burst of changes, and never inside a list's own handler. */
static void queue_update(DpRows *self)
{
    if (!self->update_source)
        self->update_source = g_idle_add_full(G_PRIORITY_HIGH, on_update_due, self, NULL);
}

void dp_rows_set_open(DpRows *self, DpGroup *group, gboolean open)
{
    dp_group_set_open(group, open);
    queue_update(self);
}

static void finalize(GObject *object)
{
    DpRows *self = DP_ROWS(object);
    g_clear_handle_id(&self->update_source, g_source_remove);
    g_object_unref(self->map_signals);
    g_ptr_array_unref(self->items);
    g_hash_table_unref(self->groups);
    g_object_unref(self->selection);
    G_OBJECT_CLASS(dp_rows_parent_class)->finalize(object);
}

static void dp_rows_class_init(DpRowsClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
    updated_signal = dp_signal_new(klass, "updated");
}

static void dp_rows_init(DpRows *self)
{
    self->items = g_ptr_array_new_with_free_func(g_object_unref);
    self->groups = g_hash_table_new_full(g_int_hash, g_int_equal, NULL, g_object_unref);
    self->map_signals = g_signal_group_new(DP_TYPE_MAP);
    g_signal_group_connect_swapped(self->map_signals, "items-changed", G_CALLBACK(queue_update),
                                   self);
}

DpRows *dp_rows_new(DpSelection *selection)
{
    DpRows *self = g_object_new(DP_TYPE_ROWS, NULL);
    self->selection = g_object_ref(selection);
    dp_observe(selection, "notify::map", queue_update, self);
    dp_observe(selection, "notify::trajectory", queue_update, self);
    update(self);
    return self;
}
