#include "cli/analysis-options.h"
#include "cli/command.h"
#include "cli/exponent-queue.h"
#include "cli/interrupt.h"
#include "cli/option.h"
#include "cli/start-options.h"
#include "cli/terminal.h"
#include "core/methods/scheduling.h"
#include "store/tables/table.h"

/* Every start runs to the end, so one vector's worth keeps the lanes full. */
enum {
    BATCH_SIZE = KERNEL_MAX_LANES
};

static const Column COLUMNS[] = {
    {.name = "trajectory", .type = COLUMN_COUNT},
    {.name = "lyapunov", .type = COLUMN_REAL},
    {.name = "class", .type = COLUMN_TEXT, .width = 9},
};

typedef struct {
    StartOptions starts;
    char *time, *threads, *output;
} LyapunovOptions;

typedef struct {
    const Starts *starts;
    LyapunovSettings settings;
    Table *table;
} Job;

static void lyapunov_options_add(LyapunovOptions *options, GOptionContext *context)
{
    const GOptionEntry entries[] = {
        OPTION_TEXT("time", &options->time, "How long to follow each start (from the energy)", "T"),
        OPTION_THREADS(&options->threads),
        OPTION_OUTPUT(&options->output, "Write to a .csv or .npy file"),
        G_OPTION_ENTRY_NULL,
    };
    start_options_add(&options->starts, context);
    g_option_context_add_main_entries(context, entries, NULL);
}

static void lyapunov_options_clear(LyapunovOptions *options)
{
    start_options_clear(&options->starts);
    g_free(options->time);
    g_free(options->threads);
    g_free(options->output);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LyapunovOptions, lyapunov_options_clear)

static LyapunovBatch *create_batch(guint index, gpointer user_data, PendulumError *refusal)
{
    const Job *job = user_data;
    guint first = index * BATCH_SIZE;
    guint count = MIN(BATCH_SIZE, starts_count(job->starts) - first);
    PendulumState states[BATCH_SIZE];
    for (guint i = 0; i < count; i++) {
        g_autoptr(Motion) data = starts_create_data(job->starts, first + i);
        states[i] = *motion_start(data);
    }
    return lyapunov_batch_new(starts_model(job->starts), states, count, &job->settings, refusal);
}

static gboolean write_batch(guint index, const LyapunovBatch *batch, gpointer user_data,
                            GError **error)
{
    const Job *job = user_data;
    const LyapunovResult *results = lyapunov_batch_results(batch);
    for (size_t i = 0; i < lyapunov_batch_count(batch); i++) {
        const Cell cells[G_N_ELEMENTS(COLUMNS)] = {
            {.count = index * BATCH_SIZE + i + 1},
            {.real = results[i].exponent},
            {.text = lyapunov_verdict_name(results[i].verdict)},
        };
        if (!table_add_row(job->table, 0, cells, error))
            return FALSE;
    }
    return table_flush(job->table, error);
}

static gboolean run(GOptionContext *context, char **arguments, GError **error)
{
    g_auto(LyapunovOptions) options = {0};
    lyapunov_options_add(&options, context);
    Job job = {0};
    ExponentQueue queue = {.create = create_batch, .collect = write_batch, .user_data = &job};
    if (!option_parse_all(context, arguments, error) ||
        !option_positive("--time", options.time, &job.settings.time, error) ||
        !option_threads(options.threads, &queue.threads, error))
        return FALSE;
    const char *path = option_output_path(options.output);
    StartsUse use = {.output = path, .try_output = table_try};
    g_autoptr(Starts) starts = start_options_read(&options.starts, &use, error);
    if (!starts)
        return FALSE;
    analysis_options_warn_of_method(&options.starts.model);

    interrupt_defer_for_output(path);
    g_autoptr(Table) table = table_open(path, COLUMNS, G_N_ELEMENTS(COLUMNS), error);
    job.starts = starts;
    job.table = table;
    queue.batch_count = (starts_count(starts) + BATCH_SIZE - 1) / BATCH_SIZE;
    terminal_begin_progress(path);
    return table && exponent_queue_run(&queue, error) && table_end_part(table, 0, error) &&
           table_commit(table, error);
}

const Command COMMAND_LYAPUNOV = {
    .name = "lyapunov",
    .usage = "STARTS [--time T]",
    .summary = "Measure each trajectory's largest Lyapunov exponent",
    .details = "The starts are given as for pendulum section. The exponent is per unit time, and\n"
               "the class is regular, chaotic or undecided; a longer --time settles more of them.\n"
               "Without -o, CSV goes to standard output: trajectory,lyapunov,class.\n\n"
               "Examples:\n"
               "  pendulum lyapunov --energy 1.5 --start 0,2 --start 0.5,0.8\n"
               "  pendulum lyapunov --state 120deg,120deg,0,0 --time 1e5",
    .run = run,
};
