#include "base/failure.h"
#include "cli/command.h"
#include "cli/start-options.h"
#include "cli/terminal.h"
#include "cli/view-options.h"
#include "store/output.h"
#include "tasks/chaos.h"

#include <math.h>

static const Option OPTIONS[] = {
    {.include = START_OPTIONS},
    {"--time", "T", "How long to follow each start (from the energy)"},
    {"--of", "exponents|convergence", "List the results, or how they came about (exponents)"},
    {THREADS_OPTION},
    {OUTPUT_OPTION},
    {.include = GRAPH_OPTIONS},
    {0},
};

enum {
    MOST_CURVES = 1000
};

typedef struct {
    const Starts *starts;
    Table *table;   /* or else: */
    GArray *curves; /* Convergence */
    int over_time;
    guint doubts[DOUBT_INACCURATE + 1]; /* how many starts have each */
} ExponentWriter;

static PendulumState get_start(gpointer writer, guint index)
{
    g_autoptr(Motion) motion = starts_create_motion(((ExponentWriter *)writer)->starts, index);
    return *motion_start(motion);
}

static gboolean collect(gpointer data, guint index, const LyapunovResult *result,
                        const LyapunovRecord *record, GError **error)
{
    ExponentWriter *writer = data;
    writer->doubts[result->doubt]++;
    Convergence convergence = {index + 1, start_color(starts_get(writer->starts, index), index + 1),
                               *result, *record};
    if (!writer->table) {
        g_array_append_val(writer->curves, convergence);
        return TRUE;
    }
    gboolean ends_part = (index + 1) % EXPONENTS_PER_PART == 0;
    return exponent_table_add(writer->table, &convergence, writer->over_time, error) &&
           (!ends_part || table_flush(writer->table, error));
}

/* NaN if they differ. */
static double common_energy(const Starts *starts)
{
    MapPanel map = {*starts_model(starts)};
    for (guint i = 0; i < starts_count(starts); i++) {
        g_autoptr(Motion) motion = starts_create_motion(starts, i);
        if (i == 0)
            map.energy = motion_energy(motion);
        else if (!map_panel_shows(&map, &map.model, motion_energy(motion)))
            return NAN;
    }
    return map.energy;
}

static Graph *make_graph(const ExponentWriter *writer)
{
    return convergence_graph_new(starts_model(writer->starts), common_energy(writer->starts),
                                 (Convergence *)(gpointer)writer->curves->data,
                                 writer->curves->len);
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
    Destination destination;
    Views views;
    ExponentWriter writer = {0};
    if (!option_positive(options, "--time", &settings.time, error) ||
        !option_choice(options, "--of", (const char *[]){"exponents", "convergence", NULL},
                       &writer.over_time, error) ||
        !option_threads(options, &threads, error) ||
        !destination_read(options, NULL, &destination, error) ||
        !views_read_for_graph(options, &destination, TRUE, TRUE, &views, error))
        return FALSE;
    g_autoptr(Starts) starts =
        start_options_read(options, &(StartsUse){destination.path, output_try}, error);
    if (!starts)
        return FALSE;
    gboolean draws = destination.kind == DESTINATION_PICTURE;
    if (draws && starts_count(starts) > MOST_CURVES)
        return fail(
            error, FAILURE_BAD_INPUT,
            "there are %u starts, but a graph holds at most %d; pendulum field --of lyapunov "
            "draws a whole map",
            starts_count(starts), MOST_CURVES);
    model_options_warn_of_method(options);

    terminal_begin_work(destination.path);
    g_autoptr(Table) table =
        draws ? NULL : exponent_table_open(destination.path, writer.over_time, error);
    g_autoptr(GArray) curves = g_array_new(FALSE, FALSE, sizeof(Convergence));
    writer = (ExponentWriter){starts, table, curves, writer.over_time};
    ExponentTask task = {
        *starts_model(starts), settings, starts_count(starts), get_start, collect, &writer};
    if (!(draws || table) ||
        !batch_run(&EXPONENT_BATCH, &task, exponent_task_count_parts(&task), threads,
                   &TERMINAL_MONITOR, error) ||
        !(draws ? views_draw_graph(&views, &destination, make_graph(&writer), error)
                : table_finish(table, error)))
        return FALSE;
    explain_undecided(&writer);
    return TRUE;
}

const Command COMMAND_LYAPUNOV = {
    .name = "lyapunov",
    .usage = "STARTS [--time T]",
    .summary = "Measure each trajectory's largest Lyapunov exponent",
    .details =
        "The starts are given as for pendulum section. The exponent is per unit time, and\n"
        "the class is regular, chaotic or undecided, with the reason on standard error.\n"
        "Without -o, CSV goes to standard output: trajectory,lyapunov,class. A picture shows\n"
        "how each exponent converges, and --of convergence lists that: trajectory,t,lyapunov.\n\n"
        "Examples:\n"
        "  pendulum lyapunov --energy 1.5 --start 0,2 --start 0.5,0.8\n"
        "  pendulum lyapunov --state 120deg,120deg,0,0 --time 1e5",
    .syntax = {OPTIONS},
    .run = run,
};
