/* Replacing imported trajectories by our own. */
#include "app/state/session/session-private.h"

#include <glib/gi18n.h>

/* Another program's start may be a little off the map's energy. One on the section is put right. */
static Motion *make_start(DpMap *map, DpTrajectory *imported)
{
    const Motion *theirs = dp_trajectory_get_data(imported);
    const Model *model = dp_map_get_model(map);
    Motion *data = NULL;
    PendulumPoint point;
    if (!dp_map_matches(map, model, motion_energy(theirs)) && motion_start_point(theirs, &point))
        data = motion_new_on_section(model, motion_integrator(theirs), dp_map_get_energy(map),
                                     point, NULL);
    return data ? data : motion_copy(theirs);
}

static void replace(DpSession *self, guint position, DpPlan *plan)
{
    DpTrajectory *old = dp_map_get(self->map, position);
    DpEdit removal = {DP_EDIT_REMOVE, g_object_ref(old), .map = g_object_ref(self->map)};
    g_array_append_val(plan->edits, removal);

    g_autoptr(DpTrajectory) successor = dp_trajectory_new(
        make_start(self->map, old), dp_trajectory_get_name(old), dp_trajectory_get_color(old));
    dp_trajectory_set_visible(successor, dp_trajectory_get_visible(old));
    dp_session_plan_addition(self, plan, successor, position, dp_trajectory_get_length(old));
}

void dp_session_recompute(DpSession *self, DpTrajectory *imported)
{
    g_autoptr(DpPlan) plan = dp_plan_new();
    guint replaced = 0;
    /* From the end, so that no edit moves the place of a later one. */
    for (guint i = dp_map_get_size(self->map); i-- > 0;) {
        DpTrajectory *old = dp_map_get(self->map, i);
        if (dp_trajectory_is_imported(old) && (!imported || old == imported)) {
            replace(self, i, plan);
            replaced++;
        }
    }
    if (replaced == 0)
        return;

    dp_history_do(self->history, self->map, &g_array_index(plan->edits, DpEdit, 0),
                  plan->edits->len);
    g_autofree char *message =
        g_strdup_printf(ngettext("Recomputing %'u trajectory from its start",
                                 "Recomputing %'u trajectories from their starts", replaced),
                        replaced);
    dp_session_notify_undoable(self, message);
}
