#include "core/analysis/orbit.h"
#include "base/failure.h"
#include "cli/analysis-options.h"
#include "cli/command.h"
#include "cli/interrupt.h"
#include "cli/option.h"
#include "cli/terminal.h"
#include "store/tables/table.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(OrbitSearch, orbit_search_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Branch, branch_free)

/* Orbits of one period are few, so a guess may be rougher. */
static const double REACH_WITH_PERIOD = 0.1;

typedef struct {
    ModelOptions model;
    char *energy, *near, *period, *reach, *continue_to, *output;
} OrbitOptions;

typedef struct {
    Model model;
    OrbitQuery query;
    double last_energy;
} Request;

static void orbit_options_add(OrbitOptions *options, GOptionContext *context)
{
    const GOptionEntry entries[] = {
        OPTION_TEXT("energy", &options->energy, "Energy of the map", "E"),
        OPTION_TEXT("near", &options->near, "A point in an island or near a saddle", "THETA1,L1"),
        OPTION_TEXT("period", &options->period, "Crossings in one period (worked out)", "N"),
        OPTION_TEXT("reach", &options->reach,
                    "How far to look, as a share of the map (0.02; 0.1 with --period)", "SHARE"),
        OPTION_TEXT("continue-to", &options->continue_to, "Follow the orbit to this energy", "E2"),
        OPTION_OUTPUT(&options->output, "Write to a .csv or .npy file"),
        G_OPTION_ENTRY_NULL,
    };
    g_option_context_add_main_entries(context, entries, NULL);
    model_options_add(&options->model, context);
}

static void orbit_options_clear(OrbitOptions *options)
{
    model_options_clear(&options->model);
    g_free(options->energy);
    g_free(options->near);
    g_free(options->period);
    g_free(options->reach);
    g_free(options->continue_to);
    g_free(options->output);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(OrbitOptions, orbit_options_clear)

static gboolean plots_lower(const Request *request)
{
    return request->model.section == PENDULUM_SECTION_THETA1;
}

static gboolean read_query(const OrbitOptions *options, Request *request, GError **error)
{
    OrbitQuery *query = &request->query;
    double near[2] = {0};
    guint64 period = 0;
    query->reach = options->period ? REACH_WITH_PERIOD : 0;
    if (!option_require("--energy", options->energy, error) ||
        !option_require("--near", options->near, error) ||
        !option_positive("--energy", options->energy, &query->energy, error) ||
        !option_numbers("--near", options->near, plots_lower(request) ? "theta2,L2" : "theta1,L1",
                        1, near, error) ||
        !option_count("--period", options->period, ORBIT_MAX_PERIOD, &period, error) ||
        !option_positive("--reach", options->reach, &query->reach, error))
        return FALSE;
    query->near = (PendulumPoint){near[0], near[1]};
    query->period = (int)period;
    return TRUE;
}

static gboolean read_request(const OrbitOptions *options, Request *request, GError **error)
{
    if (!analysis_options_read_model(&options->model, &request->model, error) ||
        !read_query(options, request, error))
        return FALSE;
    PendulumError refusal;
    request->last_energy = request->query.energy;
    return option_positive("--continue-to", options->continue_to, &request->last_energy, error) &&
           (model_check_energy(&request->model, request->last_energy, &refusal) ||
            fail_with_reason(error, &refusal));
}

static Table *open_table(const char *path, const Request *request, GError **error)
{
    const Column columns[] = {
        {.name = "energy", .type = COLUMN_REAL},
        {.name = "period", .type = COLUMN_COUNT},
        {.name = plots_lower(request) ? "theta2" : "theta1", .type = COLUMN_REAL},
        {.name = plots_lower(request) ? "L2" : "L1", .type = COLUMN_REAL},
        {.name = "time", .type = COLUMN_REAL},
        {.name = "trace", .type = COLUMN_REAL},
        {.name = "turns1", .type = COLUMN_INTEGER},
        {.name = "turns2", .type = COLUMN_INTEGER},
    };
    interrupt_defer_for_output(path);
    return table_open(path, columns, G_N_ELEMENTS(columns), error);
}

static gboolean write_steps(Table *table, const BranchStep *steps, size_t count, GError **error)
{
    for (size_t i = 0; i < count; i++) {
        const Orbit *orbit = &steps[i].orbit;
        const Cell cells[] = {
            {.real = orbit->energy},          {.count = (guint64)orbit->period},
            {.real = orbit->points[0].angle}, {.real = orbit->points[0].momentum},
            {.real = orbit->duration},        {.real = orbit->trace},
            {.integer = orbit->turns1},       {.integer = orbit->turns2},
        };
        if (!table_add_row(table, 0, cells, error))
            return FALSE;
    }
    return table_end_part(table, 0, error) && table_commit(table, error);
}

static void announce_changes(const BranchStep *steps, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        if (steps[i].changes_stability)
            terminal_say("the orbit turns %s at energy %.9g, where its trace passes %.0f",
                         orbit_is_stable(&steps[i - 1].orbit) ? "unstable" : "stable",
                         steps[i].orbit.energy, steps[i].orbit.trace);
    }
}

static gboolean follow(const Request *request, const Orbit *orbit, Table *table, GError **error)
{
    static const char *const ENDINGS[] = {
        [BRANCH_FOLD] = "it turns back or merges with another orbit",
        [BRANCH_EDGE] = "it meets the edge of the allowed region, and its period changes",
        [BRANCH_LOST] = "it is too unstable to follow",
    };

    PendulumError refusal;
    g_autoptr(Branch) branch = branch_new(&request->model, orbit, request->last_energy, &refusal);
    if (!branch)
        return fail_with_reason(error, &refusal);
    while (branch_work(branch)) {
        if (!interrupt_check(error))
            return FALSE;
        terminal_show_progress(branch_progress(branch));
    }
    terminal_clear_progress();

    size_t count;
    const BranchStep *steps = branch_steps(branch, &count);
    if (!write_steps(table, steps, count, error))
        return FALSE;
    announce_changes(steps, count);
    return branch_end(branch) == BRANCH_COMPLETE ||
           fail(error, FAILURE_FAILED, "the branch ends at energy %.9g, where %s",
                steps[count - 1].orbit.energy, ENDINGS[branch_end(branch)]);
}

static gboolean run(GOptionContext *context, char **arguments, GError **error)
{
    g_auto(OrbitOptions) options = {0};
    orbit_options_add(&options, context);
    Request request = {0};
    if (!option_parse_all(context, arguments, error) || !read_request(&options, &request, error))
        return FALSE;
    PendulumError refusal;
    g_autoptr(OrbitSearch) search = orbit_search_new(&request.model, &request.query, &refusal);
    if (!search)
        return fail_with_reason(error, &refusal);
    const char *path = option_output_path(options.output);
    g_autoptr(Table) table = open_table(path, &request, error);
    if (!table)
        return FALSE;

    terminal_begin_progress(path);
    while (orbit_search_work(search)) {
        if (!interrupt_check(error))
            return FALSE;
        terminal_show_progress(orbit_search_progress(search));
    }
    const Orbit *orbit = orbit_search_result(search);
    if (!orbit)
        return fail(error, FAILURE_FAILED,
                    "found no periodic orbit of period %s%d near %s at energy %s; "
                    "try a point inside an island, or a larger --reach",
                    options.period ? "" : "up to ",
                    options.period ? request.query.period : ORBIT_MAX_PERIOD, options.near,
                    options.energy);
    return follow(&request, orbit, table, error);
}

const Command COMMAND_ORBIT = {
    .name = "orbit",
    .usage = "--energy E --near THETA1,L1",
    .summary = "Find a periodic orbit, and follow it through energy",
    .details = "Finds the centre of the island that the point is in, or else an orbit close by.\n"
               "It is stable if |trace| is at most 2. --continue-to adds a row for each orbit on\n"
               "the way and for each change of stability. Without -o, CSV goes to standard\n"
               "output: energy,period,theta1,L1,time,trace,turns1,turns2.\n\n"
               "Examples:\n"
               "  pendulum orbit --energy 1 --near -0.72,1.22\n"
               "  pendulum orbit --energy 1 --near 0,-1 --continue-to 2",
    .run = run,
};
