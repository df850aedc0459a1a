#include "cli/compute.h"
#include "base/failure.h"
#include "cli/terminal.h"
#include "store/tables/crossing-table.h"

#include <math.h>

static const guint64 MAX_CROSSINGS = 1000000000000;
static const guint MAX_MESSAGES = 10; /* of each kind */

typedef struct {
    guint fell_short, unreliable, coarse;
} Problems;

const Option COMPUTE_OPTIONS[] = {
    {"--max-time", "T", "End each trajectory at this time"},
    {THREADS_OPTION},
    {0},
};

gboolean compute_read_options(const Options *options, PlanSettings *settings, guint64 *crossings,
                              GError **error)
{
    *settings = (PlanSettings){.max_time = INFINITY};
    *crossings = 0;
    return option_threads(options, &settings->threads, error) &&
           option_count(options, "--crossings", MAX_CROSSINGS, crossings, error) &&
           option_positive(options, "--max-time", &settings->max_time, error);
}

static char *describe_shortfall(const PlanResult *result)
{
    const PendulumCheckpoint *end = &result->last->checkpoint;
    if (result->last->outcome == PENDULUM_DIVERGED)
        return g_strdup_printf("diverged after %" G_GUINT64_FORMAT " crossings; use a smaller --dt",
                               end->crossings);
    if (motion_energy(result->start) == 0)
        return g_strdup("no crossing within any time: the pendulum is at rest");
    if (end->crossings == 0)
        return g_strdup_printf("no crossing within %g; --max-time sets how long to wait, and the "
                               "motion may cross the other section, --section %s",
                               end->time,
                               section_names(motion_model(result->start)->section).angle);
    if (result->last->outcome == PENDULUM_NO_CROSSING)
        return g_strdup_printf("no crossing within %g of crossing %" G_GUINT64_FORMAT
                               "; --max-time sets how long to wait",
                               end->time - end->last_crossing_time, end->crossings);
    return g_strdup_printf("only %" G_GUINT64_FORMAT " of %" G_GUINT64_FORMAT
                           " crossings within --max-time %g",
                           end->crossings, result->item->crossings, end->time);
}

static void report_problems(const PlanResult *result, gpointer user_data)
{
    Problems *problems = user_data;
    PendulumError warning;
    if (result->start && !motion_check_step(result->start, &warning) && problems->coarse++ == 0)
        terminal_message("warning: %s", warning.message);
    if (result->worst_energy_error > UNRELIABLE_ENERGY_ERROR &&
        ++problems->unreliable <= MAX_MESSAGES) {
        g_autofree char *subject = g_strdup_printf("trajectory %u", result->item->number);
        terminal_warn_unreliable(subject, result->worst_energy_error);
    }
    if (result->fell_short && ++problems->fell_short <= MAX_MESSAGES) {
        g_autofree char *shortfall = describe_shortfall(result);
        terminal_message("trajectory %u: %s", result->item->number, shortfall);
    }
}

gboolean compute_plan(const Plan *plan, const PlanSettings *settings, Sink *sink, GError **error)
{
    Problems problems = {0};
    PlanSettings reporting = *settings;
    reporting.ended = report_problems;
    reporting.user_data = &problems;
    if (!plan_run(plan, &reporting, sink, &TERMINAL_MONITOR, error))
        return FALSE;

    if (problems.unreliable > MAX_MESSAGES)
        terminal_message("warning: %u trajectories in all are unreliable", problems.unreliable);
    return problems.fell_short == 0 ||
           fail(error, FAILURE_FAILED,
                "%u of %u trajectories fell short; the output holds what was found",
                problems.fell_short, plan->items->len);
}

gboolean compute_extension(Extender *extender, const PlanSettings *settings, GError **error)
{
    terminal_begin_work(atlas_path(extender->atlas));
    g_autoptr(GError) cause = NULL;
    if (compute_plan(&extender->plan, settings, &extender->sink, &cause))
        return TRUE;
    if (g_error_matches(cause, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        return fail(
            error, FAILURE_FAILED,
            "interrupted; what was found is saved, and the same command carries on from there");
    g_propagate_error(error, g_steal_pointer(&cause));
    return FALSE;
}
