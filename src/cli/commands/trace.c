#include "command.h"
#include "failure.h"
#include "interrupt.h"
#include "option.h"
#include "start-options.h"
#include "table.h"
#include "terminal.h"

#include <math.h>

static const double MAX_ROWS = 1e12;
/* Between two looks at signals and at the progress bar. */
static const uint64_t STEPS_AT_ONCE = 1 << 14;

static const Column COLUMNS[] = {
    {"t", COLUMN_REAL},      {"theta1", COLUMN_REAL},       {"theta2", COLUMN_REAL},
    {"omega1", COLUMN_REAL}, {"omega2", COLUMN_REAL},       {"L1", COLUMN_REAL},
    {"L2", COLUMN_REAL},     {"energy_error", COLUMN_REAL},
};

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
        OPTION_TEXT("state", &options->state, "Start from THETA1,THETA2,OMEGA1,OMEGA2", "STATE"),
        OPTION_TEXT("until", &options->until, "The time at which to end", "T"),
        OPTION_TEXT("every", &options->every, "The time between rows", "DT"),
        OPTION_TEXT("system", &options->system, "The kind of pendulum (planar)", "planar"),
        OPTION_OUTPUT(&options->output, "Write a .csv file"),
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

static PendulumData *read_start(const TraceOptions *options, GError **error)
{
    int system;
    PendulumModel model;
    PendulumIntegrator integrator;
    PendulumState state;
    if (!option_choice("--system", options->system, (const char *[]){"planar", NULL}, &system,
                       error) ||
        !model_options_read(&options->model, &model, &integrator, error) ||
        !option_require("--state", options->state, error) ||
        !start_options_read_state(options->state, &state, error))
        return NULL;

    PendulumError refusal;
    PendulumData *data = pendulum_data_new(&model, &integrator, &state, &refusal);
    if (!data)
        fail_with_refusal(error, &refusal);
    return data;
}

static gboolean add_row(Table *table, const PendulumData *data, double time, GError **error)
{
    const PendulumCheckpoint *now = pendulum_data_now(data);
    PendulumPair momenta = pendulum_momenta(pendulum_data_model(data), &now->state);
    const Cell cells[G_N_ELEMENTS(COLUMNS)] = {
        {.real = time},
        {.real = now->state.theta1},
        {.real = now->state.theta2},
        {.real = now->state.omega1},
        {.real = now->state.omega2},
        {.real = momenta.upper},
        {.real = momenta.lower},
        {.real = now->energy_error},
    };
    return table_add_row(table, 0, cells, error);
}

static PendulumOutcome advance_towards(PendulumData *data, double time)
{
    if (time <= pendulum_data_now(data)->time || pendulum_data_energy(data) == 0)
        return PENDULUM_REACHED_TIME;
    PendulumRun run = pendulum_run_default(data);
    run.until = time;
    run.patience = INFINITY;
    run.steps = STEPS_AT_ONCE;
    pendulum_advance(&run, 1);
    return run.outcome;
}

static gboolean trace(PendulumData *data, const Schedule *schedule, Table *table, GError **error)
{
    const PendulumCheckpoint *now = pendulum_data_now(data);
    double end = schedule_time(schedule, schedule->last_row);
    double worst_energy_error = 0;
    guint64 row = 0;
    while (row <= schedule->last_row) {
        double time = schedule_time(schedule, row);
        PendulumOutcome outcome = advance_towards(data, time);
        if (outcome == PENDULUM_DIVERGED)
            break;
        if (!interrupt_check(error))
            return FALSE;
        if (outcome == PENDULUM_REACHED_TIME) {
            if (!add_row(table, data, time, error))
                return FALSE;
            row++;
        }
        worst_energy_error = fmax(worst_energy_error, fabs(now->energy_error));
        terminal_show_progress(end > 0 ? now->time / end : 1);
    }
    terminal_clear_progress();

    if (!table_end_part(table, 0, error) || !table_commit(table, error))
        return FALSE;
    if (worst_energy_error > PENDULUM_UNRELIABLE_ERROR)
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
    g_autoptr(PendulumData) data = read_start(&options, error);
    Schedule schedule = {0};
    if (!data || !read_schedule(&options, &schedule, error))
        return FALSE;

    const char *path = option_output_path(options.output);
    interrupt_defer_for_output(path);
    g_autoptr(Table) table = table_open(path, COLUMNS, G_N_ELEMENTS(COLUMNS), error);
    terminal_begin_progress(path);
    return table && trace(data, &schedule, table, error);
}

const Command COMMAND_TRACE = {
    .name = "trace",
    .usage = "--state STATE --until T --every DT",
    .summary = "List the state of one motion at regular times",
    .details = "Angles are radians, or degrees as in 30deg. Without -o, CSV goes to standard\n"
               "output: t,theta1,theta2,omega1,omega2,L1,L2,energy_error.\n\n"
               "Example:\n"
               "  pendulum trace --state 120deg,-10deg,0,0 --until 30 --every 0.01",
    .run = run,
};
