#include "base/failure.h"
#include "cli/command.h"
#include "cli/extender.h"
#include "cli/limit-options.h"
#include "cli/option.h"
#include "cli/selection.h"

/* With `crossings` 0, each goes to the count that it was on its way to. */
static gboolean extend(const Selection *selection, guint64 crossings, const PlanLimits *limits,
                       GError **error)
{
    g_autoptr(Extender) growth = extender_new(selection->atlas);
    guint stuck = 0;
    for (guint i = 0; i < selection->trajectories->len; i++) {
        const AtlasTrajectory *trajectory = selection_trajectory(selection, i);
        PlanItem goal = {.number = i + 1,
                         .crossings = crossings ? crossings : trajectory->wanted,
                         .required = crossings > 0};
        if (!atlas_trajectory_can_extend(trajectory))
            stuck += trajectory->progress.checkpoint.crossings < goal.crossings;
        else if (!extender_add(growth, trajectory, goal, error))
            return FALSE;
    }
    return extender_run(growth, limits, error) &&
           (stuck == 0 ||
            fail(error, FAILURE_FAILED,
                 "%u of %u trajectories stay shorter: those that were imported, or computed by a "
                 "version with other numerics, cannot be carried on; see pendulum import "
                 "--recompute",
                 stuck, selection->trajectories->len));
}

static gboolean run(GOptionContext *context, char **arguments, GError **error)
{
    g_auto(LimitOptions) limit_options = {0};
    g_auto(SelectionOptions) selection_options = {0};
    limit_options_add(&limit_options, context, "Crossings that each trajectory is to have");
    selection_options_add(&selection_options, context);

    g_auto(GStrv) paths = option_parse_paths(context, arguments, "ATLAS", 1, error);
    g_auto(Selection) selection = {0};
    PlanLimits limits;
    guint64 crossings;
    return paths && limit_options_read(&limit_options, &limits, &crossings, error) &&
           selection_open(&selection, paths[0], ATLAS_WRITE, &selection_options, error) &&
           extend(&selection, crossings, &limits, error);
}

const Command COMMAND_EXTEND = {
    .name = "extend",
    .usage = "ATLAS [--crossings N]",
    .summary = "Lengthen the trajectories of an atlas",
    .details = "Longer trajectories stay as they are. Without --crossings, it finishes what was\n"
               "interrupted.\n\n"
               "Example:\n  pendulum extend maps.atlas --crossings 1e5",
    .run = run,
};
