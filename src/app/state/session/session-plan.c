/* Gathering the edits of one step that may reach several maps. */
#include "app/state/session/session-private.h"

static void edit_clear(gpointer data)
{
    DpEdit *edit = data;
    g_object_unref(edit->trajectory);
    g_object_unref(edit->map);
}

DpPlan *dp_plan_new(void)
{
    DpPlan *plan = g_new(DpPlan, 1);
    plan->edits = g_array_new(FALSE, FALSE, sizeof(DpEdit));
    g_array_set_clear_func(plan->edits, edit_clear);
    plan->known =
        g_hash_table_new_full(NULL, NULL, g_object_unref, (GDestroyNotify)g_hash_table_unref);
    return plan;
}

void dp_plan_free(DpPlan *plan)
{
    g_hash_table_unref(plan->known);
    g_array_unref(plan->edits);
    g_free(plan);
}

static const PendulumState *start_of(gconstpointer trajectory)
{
    return motion_start(dp_trajectory_get_data((DpTrajectory *)trajectory));
}

static guint hash_start(gconstpointer key)
{
    DpTrajectory *trajectory = (DpTrajectory *)key;
    if (dp_trajectory_is_imported(trajectory))
        return (guint)dp_trajectory_describe(trajectory).fingerprint;
    const PendulumState *start = start_of(trajectory);
    double blend = 1 + start->theta1 + G_E * start->theta2 + G_PI * start->omega1 + start->omega2;
    guint64 bits;
    memcpy(&bits, &blend, sizeof bits);
    return (guint)(bits ^ bits >> 32);
}

static gboolean is_same(gconstpointer a, gconstpointer b)
{
    DpTrajectory *known = (DpTrajectory *)a;
    DpTrajectory *found = (DpTrajectory *)b;
    if (!dp_trajectory_is_imported(found))
        return dp_trajectory_matches(known, dp_trajectory_get_data(found));
    return dp_trajectory_is_imported(known) && start_of(known)->theta1 == start_of(found)->theta1 &&
           dp_trajectory_describe(known).fingerprint == dp_trajectory_describe(found).fingerprint;
}

static GHashTable *get_known(DpPlan *plan, DpMap *map)
{
    GHashTable *known = g_hash_table_lookup(plan->known, map);
    if (known)
        return known;
    known = g_hash_table_new(hash_start, is_same);
    for (guint i = 0; i < dp_map_get_size(map); i++)
        g_hash_table_add(known, dp_map_get(map, i));
    g_hash_table_insert(plan->known, g_object_ref(map), known);
    return known;
}

gboolean dp_session_plan_addition(DpSession *self, DpPlan *plan, DpTrajectory *trajectory,
                                  guint position, size_t count)
{
    AtlasTrajectory record = dp_trajectory_describe(trajectory);
    g_autoptr(DpMap) map = dp_session_get_map_for(self, &record);
    DpTrajectory *known = g_hash_table_lookup(get_known(plan, map), trajectory);
    DpTrajectory *kept = known ? known : trajectory;
    if (!dp_trajectory_is_computing(kept) || dp_trajectory_get_target(kept) < count)
        dp_trajectory_extend(kept, self->engine, count, ENGINE_NORMAL);
    if (!known) {
        DpEdit edit = {DP_EDIT_ADD, g_object_ref(trajectory), position, .map = g_object_ref(map)};
        g_array_append_val(plan->edits, edit);
        g_hash_table_add(get_known(plan, map), trajectory);
    }
    return !known;
}
