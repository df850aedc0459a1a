#include "base/failure.h"
#include "cli/analysis-options.h"
#include "cli/command.h"
#include "cli/exponent-queue.h"
#include "cli/interrupt.h"
#include "cli/option.h"
#include "cli/terminal.h"
#include "store/tables/table.h"

static const guint64 DEFAULT_SAMPLES = 512, MAX_SAMPLES = 1000000;

static const Column COLUMNS[] = {
    {.name = "energy", .type = COLUMN_REAL},
    {.name = "chaotic_share", .type = COLUMN_REAL},
    {.name = "lyapunov", .type = COLUMN_REAL},
};

typedef struct {
    ModelOptions model;
    char **energies;
    char *samples, *threads, *output;
} ChaosOptions;

typedef struct {
    Model model;
    GArray *energies; /* double */
    guint64 samples;
    guint batches_per_energy;
    GArray *results; /* LyapunovResult, of the energy being collected */
    Table *table;
} Job;

static void chaos_options_add(ChaosOptions *options, GOptionContext *context)
{
    const GOptionEntry entries[] = {
        OPTION_TEXTS("energy", &options->energies, "Energies of the maps; repeatable", "E[,E…]"),
        OPTION_TEXT("samples", &options->samples, "Starts on each map (512)", "N"),
        OPTION_THREADS(&options->threads),
        OPTION_OUTPUT(&options->output, "Write to a .csv or .npy file"),
        G_OPTION_ENTRY_NULL,
    };
    g_option_context_add_main_entries(context, entries, NULL);
    model_options_add(&options->model, context);
}

static void chaos_options_clear(ChaosOptions *options)
{
    model_options_clear(&options->model);
    g_strfreev(options->energies);
    g_free(options->samples);
    g_free(options->threads);
    g_free(options->output);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ChaosOptions, chaos_options_clear)

static void job_clear(Job *job)
{
    g_clear_pointer(&job->energies, g_array_unref);
    g_array_unref(job->results);
    g_clear_pointer(&job->table, table_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Job, job_clear)

static double energy_of_batch(const Job *job, guint index)
{
    return g_array_index(job->energies, double, index / job->batches_per_energy);
}

static LyapunovBatch *create_batch(guint index, gpointer user_data, PendulumError *refusal)
{
    const Job *job = user_data;
    size_t first = (size_t)(index % job->batches_per_energy) * LYAPUNOV_BATCH_SIZE;
    return chaos_batch_new(&job->model, energy_of_batch(job, index), first,
                           MIN(LYAPUNOV_BATCH_SIZE, job->samples - first), refusal);
}

static gboolean collect_batch(guint index, const LyapunovBatch *batch, gpointer user_data,
                              GError **error)
{
    Job *job = user_data;
    g_array_append_vals(job->results, lyapunov_batch_results(batch), lyapunov_batch_count(batch));
    if (job->results->len < job->samples)
        return TRUE;

    ChaosSummary summary = chaos_summarize((LyapunovResult *)job->results->data, job->samples);
    g_array_set_size(job->results, 0);
    const Cell cells[G_N_ELEMENTS(COLUMNS)] = {
        {.real = energy_of_batch(job, index)},
        {.real = summary.share},
        {.real = summary.exponent},
    };
    return table_add_row(job->table, 0, cells, error) && table_flush(job->table, error);
}

static gboolean run(GOptionContext *context, char **arguments, GError **error)
{
    g_auto(ChaosOptions) options = {0};
    chaos_options_add(&options, context);
    g_auto(Job) job = {.samples = DEFAULT_SAMPLES,
                       .results = g_array_new(FALSE, FALSE, sizeof(LyapunovResult))};
    ExponentQueue queue = {.create = create_batch, .collect = collect_batch, .user_data = &job};
    if (!option_parse_all(context, arguments, error) ||
        !analysis_options_read_model(&options.model, &job.model, error) ||
        !option_count("--samples", options.samples, MAX_SAMPLES, &job.samples, error) ||
        !option_threads(options.threads, &queue.threads, error))
        return FALSE;
    job.energies = model_options_read_energies(options.energies, &job.model, error);
    if (!job.energies)
        return FALSE;

    job.batches_per_energy = (job.samples + LYAPUNOV_BATCH_SIZE - 1) / LYAPUNOV_BATCH_SIZE;
    if (!g_uint_checked_mul(&queue.batch_count, job.batches_per_energy, job.energies->len))
        return fail(error, FAILURE_BAD_INPUT, "%u energies are too many for this many samples",
                    job.energies->len);

    const char *path = option_output_path(options.output);
    interrupt_defer_for_output(path);
    job.table = table_open(path, COLUMNS, G_N_ELEMENTS(COLUMNS), error);
    terminal_begin_progress(path);
    return job.table && exponent_queue_run(&queue, error) && table_end_part(job.table, 0, error) &&
           table_commit(job.table, error);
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
    .run = run,
};
