#include "cli/extender.h"
#include "cli/interrupt.h"
#include "cli/terminal.h"

#include <math.h>

struct Extender {
    Sink sink;
    Atlas *atlas;
    Plan plan;
    GArray *trajectories; /* AtlasTrajectory without names, one for each item */
};

static const AtlasTrajectory *trajectory_of(const Extender *growth, const PlanItem *item)
{
    return &g_array_index(growth->trajectories, AtlasTrajectory, item->index);
}

static Motion *create_data(gconstpointer growth, const PlanItem *item)
{
    Motion *data = atlas_trajectory_create_data(trajectory_of(growth, item));
    if (!data) /* the atlas has checked the record */
        g_error("out of memory");
    return data;
}

/* Where a batch happens to end must not show in the result. */
static double worst_energy_error(const EngineBatch *batch)
{
    gboolean fell_short =
        batch->outcome != PENDULUM_RUNNING && batch->outcome != PENDULUM_FOUND_ALL;
    double worst = fell_short ? fabs(batch->checkpoint.energy_error) : 0;
    for (size_t i = 0; i < batch->count; i++)
        worst = MAX(worst, fabs(batch->crossings[i].energy_error));
    return worst;
}

static gboolean add(Sink *sink, const PlanItem *item, const Motion *start, const EngineBatch *batch,
                    GError **error)
{
    Extender *growth = (Extender *)sink;
    AtlasProgress progress = {batch->checkpoint, batch->outcome, worst_energy_error(batch)};
    return atlas_append(growth->atlas, trajectory_of(growth, item)->id, batch->crossings,
                        batch->count, &progress, error);
}

static gboolean save(Sink *sink, GError **error)
{
    return atlas_commit(((Extender *)sink)->atlas, error);
}

Extender *extender_new(Atlas *atlas)
{
    Extender *growth = g_new(Extender, 1);
    *growth = (Extender){
        .sink = {.add = add, .commit = save, .save = save},
        .atlas = atlas,
        .plan = {g_array_new(FALSE, FALSE, sizeof(PlanItem)), create_data, growth},
        .trajectories = g_array_new(FALSE, FALSE, sizeof(AtlasTrajectory)),
    };
    return growth;
}

void extender_free(Extender *growth)
{
    plan_clear(&growth->plan);
    g_array_unref(growth->trajectories);
    g_free(growth);
}

gboolean extender_add(Extender *growth, const AtlasTrajectory *trajectory, PlanItem goal,
                      GError **error)
{
    g_auto(AtlasTrajectory) stored = {0};
    if (!atlas_find_twin(growth->atlas, trajectory, &stored, error))
        return FALSE;
    if (!stored.id) {
        stored = *trajectory;
        stored.name = g_strdup(trajectory->name);
        stored.wanted = goal.crossings;
        if (!atlas_add_trajectory(growth->atlas, &stored, error))
            return FALSE;
    } else if (stored.wanted < goal.crossings) {
        stored.wanted = goal.crossings;
        if (!atlas_update_trajectory(growth->atlas, &stored, error))
            return FALSE;
    }

    if (stored.progress.checkpoint.crossings < goal.crossings) {
        atlas_trajectory_clear(&stored);
        g_array_append_val(growth->trajectories, stored);
        plan_add(&growth->plan, goal);
    }
    return TRUE;
}

gboolean extender_run(Extender *growth, const PlanLimits *limits, GError **error)
{
    interrupt_defer_for_output(atlas_path(growth->atlas));
    terminal_begin_progress(atlas_path(growth->atlas));
    return atlas_commit(growth->atlas, error) &&
           plan_run(&growth->plan, limits, &growth->sink, error);
}
