#include "tasks/chaos.h"
#include "base/failure.h"
#include "cli/command.h"
#include "cli/model-options.h"
#include "cli/output-options.h"
#include "cli/terminal.h"

static const Option OPTIONS[] = {
    {"--energy", "E[,E…]", "Energies of the maps; repeatable", OPTION_REPEATABLE},
    {"--samples", "N", "Starts on each map (512)"},
    {THREADS_OPTION},
    {"--output", "FILE", "Write to a .csv or .npy file"},
    {.include = MODEL_OPTIONS},
    {0},
};

static const guint64 DEFAULT_SAMPLES = 512, MAX_SAMPLES = 1000000;

static const Column COLUMNS[] = {
    {.name = "energy", .type = COLUMN_REAL},
    {.name = "chaotic_share", .type = COLUMN_REAL},
    {.name = "lyapunov", .type = COLUMN_REAL},
};

typedef struct {
    const ShareTask *task;
    GArray *results; /* LyapunovResult, of the map being collected */
    Table *table;
} ShareWriter;

static gboolean collect(gpointer user_data, guint map, const LyapunovResult *results, guint count,
                        GError **error)
{
    ShareWriter *writer = user_data;
    GArray *all = g_array_append_vals(writer->results, results, count);
    if (all->len < writer->task->samples)
        return TRUE;

    ChaosSummary summary = chaos_summarize((LyapunovResult *)all->data, all->len);
    g_array_set_size(all, 0);
    const Cell cells[] = {
        {.real = writer->task->energies[map]}, {.real = summary.share}, {.real = summary.exponent}};
    return table_add_row(writer->table, 0, cells, error) && table_flush(writer->table, error);
}

static gboolean run(const Options *options, GError **error)
{
    Model model;
    guint64 samples = DEFAULT_SAMPLES;
    guint threads = 0;
    if (!model_options_read_for_analysis(options, &model, error) ||
        !option_count(options, "--samples", MAX_SAMPLES, &samples, error) ||
        !option_threads(options, &threads, error))
        return FALSE;
    g_autoptr(GArray) energies = model_options_read_energies(options, &model, error);
    if (!energies)
        return FALSE;

    ShareTask task = {model, (double *)energies->data, energies->len, (guint)samples,
                      .collect = collect};
    guint parts = share_task_count_parts(&task);
    if (parts == 0)
        return fail(error, FAILURE_BAD_INPUT, "%u energies are too many for this many samples",
                    energies->len);

    g_autoptr(GArray) results = g_array_new(FALSE, FALSE, sizeof(LyapunovResult));
    g_autoptr(Table) table = output_open_table(options, COLUMNS, G_N_ELEMENTS(COLUMNS), error);
    task.user_data = &(ShareWriter){&task, results, table};
    return table && batch_run(&SHARE_BATCH, &task, parts, threads, &TERMINAL_MONITOR, error) &&
           output_commit_table(table, error);
}

const Command COMMAND_CHAOS = {
    .name = "chaos",
    .usage = "--energy E[,E…]",
    .summary = "Measure how much of a map is chaotic",
    .details = "Gives the chaotic share of the map's area, from 0 to 1, and the median Lyapunov\n"
               "exponent of the chaotic sea, which is empty if the share is under 0.02. Without\n"
               "-o, CSV goes to standard output: energy,chaotic_share,lyapunov.\n\n"
               "Example:\n"
               "  pendulum chaos --energy 0.8,1.5,4.5,20,200",
    .syntax = {OPTIONS},
    .run = run,
};
