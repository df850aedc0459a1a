/* Gathering the edits of one step that may reach several maps. */
#include "session-private.h"

static void edit_clear(gpointer data)
{
    DpEdit *edit = data;
    g_object_unref(edit->trajectory);
    g_object_unref(edit->map);
}

GArray *dp_edits_new(void)
{
    GArray *edits = g_array_new(FALSE, FALSE, sizeof(DpEdit));
    g_array_set_clear_func(edits, edit_clear);
    return edits;
}

static gboolean is_same(DpTrajectory *known, DpTrajectory *found)
{
    if (!dp_trajectory_is_imported(found))
        return dp_trajectory_matches(known, dp_trajectory_get_data(found));
    return dp_trajectory_is_imported(known) &&
           pendulum_data_start(dp_trajectory_get_data(known))->theta1 ==
               pendulum_data_start(dp_trajectory_get_data(found))->theta1 &&
           dp_trajectory_describe(known).fingerprint == dp_trajectory_describe(found).fingerprint;
}

/* Among those that the map has or is about to get. */
static DpTrajectory *find_same(const GArray *edits, DpMap *map, DpTrajectory *found)
{
    for (guint i = 0; i < dp_map_get_size(map); i++) {
        if (is_same(dp_map_get(map, i), found))
            return dp_map_get(map, i);
    }
    for (guint i = 0; i < edits->len; i++) {
        const DpEdit *edit = &g_array_index(edits, DpEdit, i);
        if (edit->kind == DP_EDIT_ADD && edit->map == map && is_same(edit->trajectory, found))
            return edit->trajectory;
    }
    return NULL;
}

gboolean dp_session_plan_addition(DpSession *self, GArray *edits, DpTrajectory *trajectory,
                                  guint position, size_t count)
{
    AtlasTrajectory record = dp_trajectory_describe(trajectory);
    g_autoptr(DpMap) map = dp_session_get_map_for(self, &record);
    DpTrajectory *known = find_same(edits, map, trajectory);
    DpTrajectory *kept = known ? known : trajectory;
    if (!dp_trajectory_is_computing(kept) || dp_trajectory_get_target(kept) < count)
        dp_trajectory_extend(kept, self->engine, count, ENGINE_NORMAL);
    if (!known) {
        DpEdit edit = {DP_EDIT_ADD, g_object_ref(trajectory), position, .map = g_object_ref(map)};
        g_array_append_val(edits, edit);
    }
    return !known;
}
