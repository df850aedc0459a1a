#include "cli/command.h"
#include "cli/output-options.h"
#include "cli/start-options.h"
#include "cli/terminal.h"
#include "tasks/chaos.h"

static const Option OPTIONS[] = {
    {.include = START_OPTIONS},
    {"--time", "T", "How long to follow each start (from the energy)"},
    {THREADS_OPTION},
    {"--output", "FILE", "Write to a .csv or .npy file"},
    {0},
};

static const Column COLUMNS[] = {
    {.name = "trajectory", .type = COLUMN_COUNT},
    {.name = "lyapunov", .type = COLUMN_REAL},
    {.name = "class", .type = COLUMN_TEXT, .width = 9},
};

typedef struct {
    const Starts *starts;
    Table *table;
    guint doubts[DOUBT_INACCURATE + 1]; /* how many starts have each */
} ExponentWriter;

static PendulumState get_start(gpointer writer, guint index)
{
    g_autoptr(Motion) motion = starts_create_motion(((ExponentWriter *)writer)->starts, index);
    return *motion_start(motion);
}

static gboolean collect(gpointer writer, guint index, const LyapunovResult *result,
                        const LyapunovRecord *record, GError **error)
{
    Table *table = ((ExponentWriter *)writer)->table;
    ((ExponentWriter *)writer)->doubts[result->doubt]++;
    const Cell cells[] = {
        {.count = index + 1}, {.real = result->exponent}, {.text = verdict_name(result->verdict)}};
    gboolean ends_part = (index + 1) % EXPONENTS_PER_PART == 0;
    return table_add_row(table, 0, cells, error) && (!ends_part || table_flush(table, error));
}

static void explain_undecided(const ExponentWriter *writer)
{
    static const char *const advice[] = {
        [DOUBT_TOO_SHORT] = "; leave out --time, or raise it",
        [DOUBT_UNSTEADY] = "; a longer --time may settle it",
        [DOUBT_INACCURATE] = "",
    };
    for (Doubt doubt = DOUBT_TOO_SHORT; doubt <= DOUBT_INACCURATE; doubt++) {
        if (writer->doubts[doubt] > 0)
            terminal_message("%u of %u undecided: %s%s", writer->doubts[doubt],
                             starts_count(writer->starts), doubt_text(doubt), advice[doubt]);
    }
}

static gboolean run(const Options *options, GError **error)
{
    LyapunovSettings settings = {0};
    guint threads = 0;
    if (!option_positive(options, "--time", &settings.time, error) ||
        !option_threads(options, &threads, error))
        return FALSE;
    StartsUse use = {.output = option_output_path(options), .try_output = table_try};
    g_autoptr(Starts) starts = start_options_read(options, &use, error);
    if (!starts)
        return FALSE;
    model_options_warn_of_method(options);

    g_autoptr(Table) table = output_open_table(options, COLUMNS, G_N_ELEMENTS(COLUMNS), error);
    ExponentWriter writer = {starts, table};
    ExponentTask task = {
        *starts_model(starts), settings, starts_count(starts), get_start, collect, &writer};
    if (!table ||
        !batch_run(&EXPONENT_BATCH, &task, exponent_task_count_parts(&task), threads,
                   &TERMINAL_MONITOR, error) ||
        !output_commit_table(table, error))
        return FALSE;
    explain_undecided(&writer);
    return TRUE;
}

const Command COMMAND_LYAPUNOV = {
    .name = "lyapunov",
    .usage = "STARTS [--time T]",
    .summary = "Measure each trajectory's largest Lyapunov exponent",
    .details = "The starts are given as for pendulum section. The exponent is per unit time, and\n"
               "the class is regular, chaotic or undecided, with the reason on standard error.\n"
               "Without -o, CSV goes to standard output: trajectory,lyapunov,class.\n\n"
               "Examples:\n"
               "  pendulum lyapunov --energy 1.5 --start 0,2 --start 0.5,0.8\n"
               "  pendulum lyapunov --state 120deg,120deg,0,0 --time 1e5",
    .syntax = {OPTIONS},
    .run = run,
};
