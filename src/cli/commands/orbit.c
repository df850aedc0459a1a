#include "core/analysis/orbit.h"
#include "base/failure.h"
#include "cli/command.h"
#include "cli/model-options.h"
#include "cli/output-options.h"
#include "cli/terminal.h"

static const Option OPTIONS[] = {
    {"--energy", "E", "Energy of the map"},
    {"--near", "THETA1,L1", "A point in an island or near a saddle"},
    {"--period", "N", "Crossings in one period (worked out)"},
    {"--reach", "SHARE", "How far to look, as a share of the map (0.02; 0.1 with --period)"},
    {"--continue-to", "E2", "Follow the orbit to this energy"},
    {"--output", "FILE", "Write to a .csv or .npy file"},
    {.include = MODEL_OPTIONS},
    {0},
};

G_DEFINE_AUTOPTR_CLEANUP_FUNC(OrbitSearch, orbit_search_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Branch, branch_free)

/* Orbits of one period are few, so a guess may be rougher. */
static const double REACH_WITH_PERIOD = 0.1;

typedef struct {
    Model model;
    OrbitQuery query;
    double last_energy;
} OrbitRequest;

static gboolean plots_lower(const OrbitRequest *request)
{
    return request->model.section == PENDULUM_SECTION_THETA1;
}

static gboolean read_query(const Options *options, OrbitRequest *request, GError **error)
{
    OrbitQuery *query = &request->query;
    double near[2] = {0};
    guint64 period = 0;
    query->reach = option_given(options, "--period") ? REACH_WITH_PERIOD : 0;
    if (!option_require(options, "--energy", error) || !option_require(options, "--near", error) ||
        !option_positive(options, "--energy", &query->energy, error) ||
        !option_numbers(options, "--near", plots_lower(request) ? "theta2,L2" : "theta1,L1", 1,
                        near, error) ||
        !option_count(options, "--period", ORBIT_MAX_PERIOD, &period, error) ||
        !option_positive(options, "--reach", &query->reach, error))
        return FALSE;
    query->near = (PendulumPoint){near[0], near[1]};
    query->period = (int)period;
    return TRUE;
}

static gboolean read_request(const Options *options, OrbitRequest *request, GError **error)
{
    if (!model_options_read_for_analysis(options, &request->model, error) ||
        !read_query(options, request, error))
        return FALSE;
    PendulumError reason;
    request->last_energy = request->query.energy;
    return option_positive(options, "--continue-to", &request->last_energy, error) &&
           (model_check_energy(&request->model, request->last_energy, &reason) ||
            fail_with_reason(error, &reason));
}

static Table *open_table(const Options *options, const OrbitRequest *request, GError **error)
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
    return output_open_table(options, columns, G_N_ELEMENTS(columns), error);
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
    return output_commit_table(table, error);
}

static void report_stability_changes(const BranchStep *steps, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        if (steps[i].changes_stability)
            terminal_message("the orbit turns %s at energy %.9g, where its trace passes %.0f",
                             orbit_is_stable(&steps[i - 1].orbit) ? "unstable" : "stable",
                             steps[i].orbit.energy, steps[i].orbit.trace);
    }
}

static gboolean follow(const OrbitRequest *request, const Orbit *orbit, Table *table,
                       GError **error)
{
    static const char *const ENDINGS[] = {
        [BRANCH_FOLD] = "it turns back or merges with another orbit",
        [BRANCH_EDGE] = "it meets the edge of the allowed region, and its period changes",
        [BRANCH_LOST] = "it is too unstable to follow",
    };

    PendulumError reason;
    g_autoptr(Branch) branch = branch_new(&request->model, orbit, request->last_energy, &reason);
    if (!branch)
        return fail_with_reason(error, &reason);
    while (branch_work(branch)) {
        if (!monitor_progress(&TERMINAL_MONITOR, branch_progress(branch), error))
            return FALSE;
    }

    size_t count;
    const BranchStep *steps = branch_steps(branch, &count);
    if (!write_steps(table, steps, count, error))
        return FALSE;
    report_stability_changes(steps, count);
    return branch_end(branch) == BRANCH_COMPLETE ||
           fail(error, FAILURE_FAILED, "the branch ends at energy %.9g, where %s",
                steps[count - 1].orbit.energy, ENDINGS[branch_end(branch)]);
}

static gboolean run(const Options *options, GError **error)
{
    OrbitRequest request = {0};
    if (!read_request(options, &request, error))
        return FALSE;
    PendulumError reason;
    g_autoptr(OrbitSearch) search = orbit_search_new(&request.model, &request.query, &reason);
    if (!search)
        return fail_with_reason(error, &reason);
    g_autoptr(Table) table = open_table(options, &request, error);
    if (!table)
        return FALSE;

    while (orbit_search_work(search)) {
        if (!monitor_progress(&TERMINAL_MONITOR, orbit_search_progress(search), error))
            return FALSE;
    }
    const Orbit *orbit = orbit_search_result(search);
    if (!orbit)
        return fail(error, FAILURE_FAILED,
                    "found no periodic orbit of period %s%d near %s at energy %s; "
                    "try a point inside an island, or a larger --reach",
                    request.query.period ? "" : "up to ",
                    request.query.period ? request.query.period : ORBIT_MAX_PERIOD,
                    option_text(options, "--near"), option_text(options, "--energy"));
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
    .syntax = {OPTIONS},
    .run = run,
};
