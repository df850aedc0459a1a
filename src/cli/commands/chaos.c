#include "tasks/chaos.h"
#include "base/failure.h"
#include "cli/command.h"
#include "cli/model-options.h"
#include "cli/terminal.h"
#include "cli/view-options.h"

static const Option OPTIONS[] = {
    {"--energy", "E[,E…]", "Energies of the maps; repeatable", OPTION_REPEATABLE},
    {"--samples", "N", "Starts on each map (512)"},
    {"--uncertainty", NULL, "Add the sampling error and the count of undecided starts"},
    {THREADS_OPTION},
    {OUTPUT_OPTION},
    {.include = GRAPH_OPTIONS},
    {.include = MODEL_OPTIONS},
    {0},
};

static const guint64 DEFAULT_SAMPLES = 512, MAX_SAMPLES = 1000000;

static const Column COLUMNS[] = {
    {.name = "energy", .type = COLUMN_REAL},     {.name = "chaotic_share", .type = COLUMN_REAL},
    {.name = "lyapunov", .type = COLUMN_REAL},   {.name = "share_error", .type = COLUMN_REAL},
    {.name = "undecided", .type = COLUMN_COUNT},
};
static const size_t UNCERTAINTY_COLUMNS = 2;

typedef struct {
    const ShareTask *task;
    GArray *results; /* LyapunovResult, of the map being collected */
    GArray *shares;  /* Share */
    Table *table;    /* NULL for a picture */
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
    double energy = writer->task->energies[map];
    g_autofree char *doubt = share_describe_doubt(energy, summary.share, (double)summary.samples,
                                                  (double)summary.undecided);
    if (doubt)
        terminal_message("%s", doubt);
    g_array_append_vals(writer->shares, &(Share){energy, summary.share, (double)summary.samples},
                        1);
    const Cell cells[] = {
        {.real = energy},
        {.real = summary.share},
        {.real = summary.exponent},
        {.real = summary.share_error},
        {.count = summary.undecided},
    };
    return !writer->table ||
           (table_add_row(writer->table, 0, cells, error) && table_flush(writer->table, error));
}

static int compare_energies(gconstpointer a, gconstpointer b)
{
    double first = ((const Share *)a)->energy, second = ((const Share *)b)->energy;
    return (first > second) - (first < second);
}

static gboolean run(const Options *options, GError **error)
{
    Model model;
    guint64 samples = DEFAULT_SAMPLES;
    guint threads = 0;
    Destination destination;
    Views views;
    if (!destination_read(options, NULL, &destination, error) ||
        !views_read_for_graph(options, &destination, FALSE, FALSE, &views, error) ||
        !model_options_read_for_analysis(options, &model, error) ||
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
    size_t columns =
        G_N_ELEMENTS(COLUMNS) - (option_given(options, "--uncertainty") ? 0 : UNCERTAINTY_COLUMNS);
    gboolean draws = destination.kind == DESTINATION_PICTURE;
    terminal_begin_work(destination.path);
    g_autoptr(Table) table = draws ? NULL : table_open(destination.path, COLUMNS, columns, error);
    g_autoptr(GArray) shares = g_array_new(FALSE, FALSE, sizeof(Share));
    task.user_data = &(ShareWriter){&task, results, shares, table};
    if (!(draws || table) ||
        !batch_run(&SHARE_BATCH, &task, parts, threads, &TERMINAL_MONITOR, error))
        return FALSE;
    g_array_sort(shares, compare_energies);
    return draws ? views_draw_graph(&views, &destination, share_graph_new(&model, shares), error)
                 : table_finish(table, error);
}

const Command COMMAND_CHAOS = {
    .name = "chaos",
    .usage = "--energy E[,E…]",
    .summary = "Measure how much of a map is chaotic",
    .details = "Gives the chaotic share of the map's area, from 0 to 1, and the median Lyapunov\n"
               "exponent of the chaotic sea, which is empty if the share is under 0.02. Without\n"
               "-o, CSV goes to standard output: energy,chaotic_share,lyapunov.\n"
               "--uncertainty adds share_error,undecided. Undecided starts count as not chaotic.\n"
               "A picture shows the share against the energy.\n\n"
               "Example:\n"
               "  pendulum chaos --energy 0.8,1.5,4.5,20,200",
    .syntax = {OPTIONS},
    .run = run,
};
