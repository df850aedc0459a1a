/* Replacing imported trajectories by our own. */
#include "session-private.h"

#include <glib/gi18n.h>

static DpTrajectory *make_successor(DpTrajectory *imported)
{
    DpTrajectory *successor =
        dp_trajectory_new(pendulum_data_copy(dp_trajectory_get_data(imported)),
                          dp_trajectory_get_name(imported), dp_trajectory_get_color(imported));
    dp_trajectory_set_visible(successor, dp_trajectory_get_visible(imported));
    return successor;
}

/* The map's trajectory with this start, or one that is about to join it, or NULL. */
static DpTrajectory *find_successor(DpMap *map, GPtrArray *made, const PendulumData *data)
{
    for (guint i = 0; i < made->len; i++) {
        if (dp_trajectory_matches(g_ptr_array_index(made, i), data))
            return g_ptr_array_index(made, i);
    }
    return dp_map_find_twin(map, data);
}

void dp_session_recompute(DpSession *self, DpTrajectory *imported)
{
    g_autoptr(GArray) edits = g_array_new(FALSE, FALSE, sizeof(DpEdit));
    g_autoptr(GPtrArray) made = g_ptr_array_new_with_free_func(g_object_unref);
    guint replaced = 0;

    /* From the end, so that no edit moves the place of a later one. */
    for (guint i = dp_map_get_size(self->map); i-- > 0;) {
        DpTrajectory *old = dp_map_get(self->map, i);
        if (!dp_trajectory_is_imported(old) || (imported && old != imported))
            continue;
        g_array_append_vals(edits, &(DpEdit){DP_EDIT_REMOVE, old}, 1);
        replaced++;

        DpTrajectory *successor = find_successor(self->map, made, dp_trajectory_get_data(old));
        if (!successor) {
            successor = make_successor(old);
            g_ptr_array_add(made, successor);
            g_array_append_vals(edits, (&(DpEdit){DP_EDIT_ADD, successor, i}), 1);
        }
        size_t length = MAX(dp_trajectory_get_length(old), dp_trajectory_get_target(successor));
        dp_trajectory_extend(successor, self->engine, length, ENGINE_NORMAL);
    }
    if (replaced == 0)
        return;

    dp_history_do(self->history, self->map, (const DpEdit *)(gpointer)edits->data, edits->len);
    g_autofree char *message =
        g_strdup_printf(ngettext("Recomputing %'u trajectory from its start",
                                 "Recomputing %'u trajectories from their starts", replaced),
                        replaced);
    dp_session_tell_undoable(self, message);
}
