#include "tasks/plan/extender.h"

#include <math.h>

static const AtlasTrajectory *trajectory_of(const Extender *extender, const PlanItem *item)
{
    return &g_array_index(extender->trajectories, AtlasTrajectory, item->index);
}

static Motion *create_motion(gconstpointer extender, const PlanItem *item)
{
    Motion *motion = atlas_trajectory_create_motion(trajectory_of(extender, item));
    if (!motion) /* the atlas has checked the record */
        g_error("out of memory");
    return motion;
}

static gboolean add(Sink *sink, const PlanItem *item, const Motion *start, const Delivery *delivery,
                    GError **error)
{
    Extender *extender = (Extender *)sink;
    AtlasProgress progress = {delivery->checkpoint, delivery->outcome,
                              delivery_worst_energy_error(delivery)};
    return atlas_append(extender->atlas, trajectory_of(extender, item)->id, delivery->crossings,
                        delivery->count, &progress, error);
}

static gboolean save(Sink *sink, GError **error)
{
    return atlas_commit(((Extender *)sink)->atlas, error);
}

Extender *extender_new(Atlas *atlas)
{
    Extender *extender = g_new(Extender, 1);
    *extender = (Extender){
        .sink = {.add = add, .commit = save, .save = save},
        .atlas = atlas,
        .plan = {g_array_new(FALSE, FALSE, sizeof(PlanItem)), create_motion, extender},
        .trajectories = g_array_new(FALSE, FALSE, sizeof(AtlasTrajectory)),
    };
    return extender;
}

void extender_free(Extender *extender)
{
    plan_clear(&extender->plan);
    g_array_unref(extender->trajectories);
    g_free(extender);
}

gboolean extender_add(Extender *extender, const AtlasTrajectory *trajectory, PlanItem goal,
                      GError **error)
{
    g_auto(AtlasTrajectory) stored = {0};
    if (!atlas_find_trajectory(extender->atlas, trajectory, &stored, error))
        return FALSE;
    if (!stored.id) {
        stored = *trajectory;
        stored.name = g_strdup(trajectory->name);
        stored.wanted = goal.crossings;
        if (!atlas_add_trajectory(extender->atlas, &stored, error))
            return FALSE;
    } else if (stored.wanted < goal.crossings) {
        stored.wanted = goal.crossings;
        if (!atlas_update_trajectory(extender->atlas, &stored, error))
            return FALSE;
    }

    if (stored.progress.checkpoint.crossings < goal.crossings) {
        atlas_trajectory_clear(&stored);
        g_array_append_val(extender->trajectories, stored);
        plan_add(&extender->plan, goal);
    }
    return TRUE;
}
