/* Computing trajectories from the command line: the options that say how far and on how many
 * threads, and the messages about those that fall short. */
#pragma once

#include "cli/options.h"
#include "tasks/plan/extender.h"

/* Without --crossings, whose help differs from command to command. */
extern const Option COMPUTE_OPTIONS[];

/* `crossings` becomes 0 if the option is not given. */
gboolean compute_read_options(const Options *options, PlanSettings *settings, guint64 *crossings,
                              GError **error);

/* These commit the output even if some trajectories fall short, and then fail. */
gboolean compute_plan(const Plan *plan, const PlanSettings *settings, Sink *sink, GError **error);
/* It calls terminal_begin_work() first. */
gboolean compute_extension(Extender *extender, const PlanSettings *settings, GError **error);
