/* Adding, removing, recolouring and lengthening the trajectories of the map on show. */
#include "app/state/session/session-private.h"

#include <glib/gi18n.h>

enum {
    MIN_MORE_POINTS = 2000
};

/* Unnamed trajectories are called by a number, which is not given twice on one map. */
guint dp_session_next_number(DpSession *self)
{
    DpMap *map = self->map;
    guint highest = dp_map_get_size(map);
    for (guint i = 0; i < dp_map_get_size(map); i++) {
        guint64 number;
        if (g_ascii_string_to_unsigned(dp_trajectory_get_name(dp_map_get(map, i)), 10, 0, G_MAXINT,
                                       &number, NULL))
            highest = MAX(highest, (guint)number);
    }
    return highest + 1;
}

DpTrajectory *dp_session_make_numbered(Motion *data, guint number)
{
    g_autofree char *name = g_strdup_printf("%u", number);
    return dp_trajectory_new(data, name, color_from_palette(number - 1));
}

DpTrajectory *dp_session_make_trajectory(DpSession *self, Motion *data)
{
    return dp_session_make_numbered(data, dp_session_next_number(self));
}

void dp_session_add(DpSession *self, DpTrajectory *const *trajectories, guint count)
{
    g_autofree DpEdit *edits = g_new(DpEdit, count);
    for (guint i = 0; i < count; i++)
        edits[i] = (DpEdit){DP_EDIT_ADD, trajectories[i], dp_map_get_size(self->map) + i};
    dp_history_do(self->history, self->map, edits, count);
}

void dp_session_remove(DpSession *self, DpTrajectory *trajectory)
{
    g_autofree char *message =
        g_strdup_printf(_("Removed trajectory “%s”"), dp_trajectory_get_name(trajectory));
    dp_history_do(self->history, self->map, &(DpEdit){DP_EDIT_REMOVE, trajectory}, 1);
    dp_session_notify_undoable(self, message);
}

void dp_session_remove_latest(DpSession *self)
{
    guint size = dp_map_get_size(self->map);
    if (size > 0)
        dp_session_remove(self, dp_map_get(self->map, size - 1));
}

void dp_session_clear_map(DpSession *self)
{
    guint size = dp_map_get_size(self->map);
    if (size == 0)
        return;
    g_autofree DpEdit *edits = g_new(DpEdit, size);
    for (guint i = 0; i < size; i++)
        edits[i] = (DpEdit){DP_EDIT_REMOVE, dp_map_get(self->map, size - 1 - i)};
    dp_history_do(self->history, self->map, edits, size);
    dp_session_notify_undoable(self, _("Cleared the map"));
}

void dp_session_recolor(DpSession *self, DpTrajectory *trajectory, Color color)
{
    if (color != dp_trajectory_get_color(trajectory))
        dp_history_do(self->history, self->map,
                      &(DpEdit){DP_EDIT_RECOLOR, trajectory, .color = color}, 1);
}

/* Twice as many, but never past the next pause. */
void dp_session_compute_more(DpSession *self, DpTrajectory *trajectory)
{
    size_t count = dp_trajectory_get_length(trajectory);
    size_t pause = (count / DP_POINTS_PER_RUN + 1) * DP_POINTS_PER_RUN;
    size_t target = MIN(count + MAX(count, MIN_MORE_POINTS), pause);
    dp_trajectory_extend(trajectory, self->engine, target, ENGINE_NORMAL);
}
