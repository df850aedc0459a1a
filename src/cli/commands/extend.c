#include "base/failure.h"
#include "cli/command.h"
#include "cli/compute.h"
#include "cli/selection.h"

static const Option OPTIONS[] = {
    {"--crossings", "N", "Crossings that each trajectory is to have"},
    {.include = COMPUTE_OPTIONS},
    {.include = SELECTION_OPTIONS},
    {0},
};

/* With `crossings` 0, each goes to the count that it was on its way to. */
static gboolean extend(const Selection *selection, guint64 crossings, const PlanSettings *settings,
                       GError **error)
{
    g_autoptr(Extender) extender = extender_new(selection->atlas);
    guint left_short = 0;
    for (guint i = 0; i < selection->trajectories->len; i++) {
        const AtlasTrajectory *trajectory = selection_trajectory(selection, i);
        PlanItem goal = {.number = i + 1,
                         .crossings = crossings ? crossings : trajectory->wanted,
                         .required = crossings > 0};
        if (!atlas_trajectory_can_extend(trajectory))
            left_short += trajectory->progress.checkpoint.crossings < goal.crossings;
        else if (!extender_add(extender, trajectory, goal, error))
            return FALSE;
    }
    return compute_extension(extender, settings, error) &&
           (left_short == 0 ||
            fail(error, FAILURE_FAILED,
                 "%u of %u trajectories stay shorter: those that were imported, or computed by a "
                 "version with other numerics, cannot be carried on; see pendulum import "
                 "--recompute",
                 left_short, selection->trajectories->len));
}

static gboolean run(const Options *options, GError **error)
{
    g_auto(Selection) selection = {0};
    PlanSettings settings;
    guint64 crossings;
    return compute_read_options(options, &settings, &crossings, error) &&
           selection_open(&selection, ATLAS_WRITE, options, error) &&
           extend(&selection, crossings, &settings, error);
}

const Command COMMAND_EXTEND = {
    .name = "extend",
    .usage = "ATLAS [--crossings N]",
    .summary = "Lengthen the trajectories of an atlas",
    .details = "Longer trajectories stay as they are. Without --crossings, it finishes what was\n"
               "interrupted.\n\n"
               "Example:\n  pendulum extend maps.atlas --crossings 1e5",
    .syntax = {OPTIONS, "ATLAS"},
    .run = run,
};
