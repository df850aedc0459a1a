#include "app/state/document/group.h"

#include <glib/gi18n.h>

static const char GROUP_KEY[] = "fill", OPEN_KEY[] = "fill-open";

G_DEFINE_FINAL_TYPE(DpGroup, dp_group, G_TYPE_OBJECT)

guint dp_trajectory_get_group(DpTrajectory *trajectory)
{
    const char *text = dp_notes_get(dp_trajectory_get_notes(trajectory), GROUP_KEY);
    guint64 number;
    return text && g_ascii_string_to_unsigned(text, 10, 1, G_MAXINT, &number, NULL) ? (guint)number
                                                                                    : 0;
}

void dp_group_form(DpMap *map, DpTrajectory *const *trajectories, guint count)
{
    guint highest = 0;
    for (guint i = 0; i < dp_map_get_size(map); i++)
        highest = MAX(highest, dp_trajectory_get_group(dp_map_get(map, i)));
    g_autofree char *text = g_strdup_printf("%u", highest + 1);
    for (guint i = 0; i < count; i++)
        dp_notes_set(dp_trajectory_get_notes(trajectories[i]), GROUP_KEY, text);
}

char *dp_group_make_name(DpGroup *self)
{
    return g_strdup_printf(_("Fill %u"), self->number);
}

gboolean dp_group_is_open(DpGroup *self)
{
    return self->members->len > 0 &&
           dp_notes_get(dp_trajectory_get_notes(self->members->pdata[0]), OPEN_KEY);
}

void dp_group_set_open(DpGroup *self, gboolean open)
{
    for (guint i = 0; i < self->members->len; i++)
        dp_notes_set(dp_trajectory_get_notes(self->members->pdata[i]), OPEN_KEY,
                     open ? "true" : NULL);
}

gboolean dp_group_is_visible(DpGroup *self)
{
    for (guint i = 0; i < self->members->len; i++) {
        if (dp_trajectory_get_visible(self->members->pdata[i]))
            return TRUE;
    }
    return FALSE;
}

void dp_group_set_visible(DpGroup *self, gboolean visible)
{
    for (guint i = 0; i < self->members->len; i++)
        dp_trajectory_set_visible(self->members->pdata[i], visible);
}

static void finalize(GObject *object)
{
    g_ptr_array_unref(DP_GROUP(object)->members);
    G_OBJECT_CLASS(dp_group_parent_class)->finalize(object);
}

static void dp_group_class_init(DpGroupClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
}

static void dp_group_init(DpGroup *self)
{
    self->members = g_ptr_array_new_with_free_func(g_object_unref);
}

DpGroup *dp_group_new(guint number)
{
    DpGroup *self = g_object_new(DP_TYPE_GROUP, NULL);
    self->number = number;
    return self;
}
