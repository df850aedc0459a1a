#include "base/failure.h"
#include "cli/command.h"
#include "cli/interrupt.h"
#include "cli/model-options.h"
#include "cli/option.h"
#include "cli/terminal.h"
#include "cli/traced.h"
#include "core/methods/methods.h"

#include <math.h>

static const double MAX_ROWS = 1e12;

typedef struct {
    ModelOptions model;
    char *system, *state, *until, *every, *output;
} TraceOptions;

/* Row i is at time i · numerator / denominator, so that the third tenth is 0.3 exactly as typed. */
typedef struct {
    double numerator, denominator;
    guint64 last_row;
} Schedule;

static void trace_options_add(TraceOptions *options, GOptionContext *context)
{
    const GOptionEntry entries[] = {
        OPTION_TEXT("state", &options->state, "The start, as listed below", "STATE"),
        OPTION_TEXT("until", &options->until, "The time at which to end", "T"),
        OPTION_TEXT("every", &options->every, "The time between rows", "DT"),
        OPTION_TEXT("system", &options->system, "The kind of pendulum (planar)",
                    "planar|simple|spherical"),
        OPTION_OUTPUT(&options->output, "Write a .csv or .npy file"),
        G_OPTION_ENTRY_NULL,
    };
    g_option_context_add_main_entries(context, entries, NULL);
    model_options_add(&options->model, context);
}

static void trace_options_clear(TraceOptions *options)
{
    model_options_clear(&options->model);
    g_free(options->system);
    g_free(options->state);
    g_free(options->until);
    g_free(options->every);
    g_free(options->output);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TraceOptions, trace_options_clear)

static Schedule schedule_for(double until, double every)
{
    /* 0.3 / 0.1 is a little under 3. */
    guint64 last_row = (guint64)(until / every * (1 + 1e-15));
    double power = 1;
    for (int decimals = 0; decimals <= DBL_DIG; decimals++) {
        if (round(every * power) / power == every)
            return (Schedule){round(every * power), power, last_row};
        power *= 10;
    }
    return (Schedule){every, 1, last_row};
}

static double schedule_time(const Schedule *schedule, guint64 row)
{
    return (double)row * schedule->numerator / schedule->denominator;
}

static gboolean read_schedule(const TraceOptions *options, Schedule *schedule, GError **error)
{
    double until, every;
    if (!option_require("--until", options->until, error) ||
        !option_require("--every", options->every, error) ||
        !option_number("--until", options->until, &until, error) ||
        !option_positive("--every", options->every, &every, error))
        return FALSE;
    if (until < 0)
        return fail(error, FAILURE_BAD_INPUT, "--until is %g, but must be 0 or more", until);
    if (until / every > MAX_ROWS)
        return fail(error, FAILURE_BAD_INPUT,
                    "--until %g with --every %g makes more rows than the %g allowed", until, every,
                    MAX_ROWS);
    *schedule = schedule_for(until, every);
    return TRUE;
}

static gboolean read_start(const TraceOptions *options, const TracedSystem *system, Traced *traced,
                           GError **error)
{
    Model model;
    PendulumIntegrator integrator;
    double state[TRACED_MAX_COLUMNS];
    if (system->has_one_bob && (options->model.mass2 || options->model.length2))
        terminal_say("warning: --mass2 and --length2 have no effect on the %s pendulum",
                     system->name);
    ModelOptions chosen = options->model;
    if (system->has_one_bob) { /* so no ratio of masses or of lengths can be out of range */
        chosen.mass2 = chosen.mass1;
        chosen.length2 = chosen.length1;
    }
    return model_options_read(&chosen, &model, &integrator, error) &&
           option_require("--state", options->state, error) &&
           option_numbers("--state", options->state, system->variables, system->angles, state,
                          error) &&
           system->start(traced, &model, &integrator, state, error);
}

/* The table borrows the names. */
static Table *open_table(const char *path, char **names, GError **error)
{
    Column columns[TRACED_MAX_COLUMNS];
    size_t count = 0;
    for (; names[count]; count++)
        columns[count] = (Column){names[count], COLUMN_REAL};
    return table_open(path, columns, count, error);
}

static gboolean trace(const TracedSystem *system, Traced *traced, const Schedule *schedule,
                      Table *table, GError **error)
{
    double end = schedule_time(schedule, schedule->last_row);
    double worst_energy_error = 0;
    guint64 row = 0;
    while (row <= schedule->last_row) {
        double time = schedule_time(schedule, row);
        PendulumOutcome outcome = traced_advance(traced, time);
        if (outcome == PENDULUM_DIVERGED)
            break;
        if (!interrupt_check(error))
            return FALSE;
        if (outcome == PENDULUM_REACHED_TIME) {
            Cell cells[TRACED_MAX_COLUMNS] = {{.real = time}};
            system->read(traced, cells + 1);
            if (!table_add_row(table, 0, cells, error))
                return FALSE;
            row++;
        }
        worst_energy_error = fmax(worst_energy_error, fabs(traced_energy_error(traced)));
        terminal_show_progress(end > 0 ? traced_time(traced) / end : 1);
    }
    terminal_clear_progress();

    if (!table_end_part(table, 0, error) || !table_commit(table, error))
        return FALSE;
    if (worst_energy_error > UNRELIABLE_ENERGY_ERROR)
        terminal_warn_unreliable("the trajectory", worst_energy_error);
    return row > schedule->last_row ||
           fail(error, FAILURE_FAILED, "the trajectory diverged before t = %g; use a smaller --dt",
                schedule_time(schedule, row));
}

static gboolean run(GOptionContext *context, char **arguments, GError **error)
{
    g_auto(TraceOptions) options = {0};
    trace_options_add(&options, context);
    if (!option_parse_all(context, arguments, error))
        return FALSE;
    const TracedSystem *system = traced_system_find(options.system, error);
    g_auto(Traced) traced = {0};
    Schedule schedule = {0};
    if (!system || !read_start(&options, system, &traced, error) ||
        !read_schedule(&options, &schedule, error))
        return FALSE;

    const char *path = option_output_path(options.output);
    interrupt_defer_for_output(path);
    g_autofree char *header = g_strjoin(",", "t", system->variables, system->derived, NULL);
    g_auto(GStrv) names = g_strsplit(header, ",", -1);
    g_autoptr(Table) table = open_table(path, names, error);
    terminal_begin_progress(path);
    return table && trace(system, &traced, &schedule, table, error);
}

const Command COMMAND_TRACE = {
    .name = "trace",
    .usage = "--state STATE --until T --every DT",
    .summary = "List the state of one motion at regular times",
    .details = "The state of each system:\n"
               "  planar     theta1,theta2,omega1,omega2\n"
               "  simple     theta,omega (it has --mass1 and --length1)\n"
               "  spherical  x1,y1,z1,x2,y2,z2,vx1,vy1,vz1,vx2,vy2,vz2 (of the bobs, z up)\n\n"
               "Angles are radians, or degrees as in 30deg. Without -o, CSV goes to standard\n"
               "output: t, the state, L1 and L2 if it is planar, and energy_error.\n\n"
               "Examples:\n"
               "  pendulum trace --state 120deg,-10deg,0,0 --until 30 --every 0.01\n"
               "  pendulum trace --system simple --state 3,0 --until 20 --every 0.1",
    .run = run,
};
