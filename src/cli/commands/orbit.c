#include "base/failure.h"
#include "cli/command.h"
#include "cli/orbit-options.h"
#include "cli/terminal.h"

#include <math.h>

static const Option OPTIONS[] = {
    {"--continue-to", "X", "Follow the orbit to this energy, or this value of --vary"},
    {"--vary", "NAME", "Follow it through a parameter, such as mass2, and hold the energy"},
    {"--branches", "DEPTH", "Go round folds, and follow this many generations of new branches"},
    {"--of", "angle|momentum|trace", "What a branch's graph shows (trace; angle with --branches)"},
    {.include = ORBIT_OPTIONS},
    {0},
};

enum {
    MAX_DEPTH = 12,
    MAX_BRANCHES = 500,
};

typedef struct {
    BranchRange range;
    double target;
    int depth;
    int quantity; /* a BranchQuantity */
} Continuation;

static gboolean read_parameter(const char *name, int *parameter, GError **error)
{
    *parameter = ORBIT_ENERGY;
    if (!name || g_str_equal(name, "energy") || (*parameter = model_find_parameter(name)) >= 0)
        return TRUE;
    g_autoptr(GString) names = g_string_new("energy");
    for (int i = 0; i < MODEL_PARAMETER_COUNT; i++)
        g_string_append_printf(names, ", %s", MODEL_PARAMETERS[i].name);
    return fail(error, FAILURE_BAD_INPUT, "--vary is \"%s\", but must be one of %s", name,
                names->str);
}

static gboolean read_continuation(const Options *options, const OrbitRequest *request,
                                  Continuation *continuation, GError **error)
{
    BranchRange *range = &continuation->range;
    range->round_folds = option_given(options, "--branches");
    if ((range->round_folds || option_given(options, "--vary") || option_given(options, "--of")) &&
        !option_given(options, "--continue-to"))
        return fail(error, FAILURE_BAD_INPUT, "--vary, --branches and --of need --continue-to");

    /* Many orbits keep to the map's axis, so a lone branch shows its trace. */
    continuation->quantity = range->round_folds ? BRANCH_ANGLE : BRANCH_TRACE;
    double depth = 0;
    if (!option_choice(options, "--of", (const char *[]){"angle", "momentum", "trace", NULL},
                       &continuation->quantity, error) ||
        !read_parameter(option_text(options, "--vary"), &range->parameter, error) ||
        !option_number(options, "--branches", &depth, error))
        return FALSE;
    if (!(depth >= 0 && depth <= MAX_DEPTH && depth == floor(depth)))
        return fail(error, FAILURE_BAD_INPUT,
                    "--branches is %s, but must be a whole number from 0 to %d",
                    option_text(options, "--branches"), MAX_DEPTH);
    continuation->depth = (int)depth;

    gboolean by_energy = range->parameter == ORBIT_ENERGY;
    double start = by_energy ? request->query.energy : model_get(&request->model, range->parameter);
    continuation->target = start;
    if (!(by_energy ? option_positive : option_number)(options, "--continue-to",
                                                       &continuation->target, error))
        return FALSE;
    range->low = fmin(start, continuation->target);
    range->high = fmax(start, continuation->target);
    PendulumError reason;
    return branch_check_range(&request->model, request->query.energy, range, &reason) ||
           fail_with_reason(error, &reason);
}

static const char *varied_name(const BranchTree *tree)
{
    int parameter = tree->range.parameter;
    return parameter == ORBIT_ENERGY ? "energy" : MODEL_PARAMETERS[parameter].name;
}

static char *name_subject(const BranchTree *tree, const TreeBranch *branch, const char *alone)
{
    return tree->range.round_folds ? g_strdup_printf("branch %s", branch->name) : g_strdup(alone);
}

static void report_events(const BranchTree *tree, const TreeBranch *branch)
{
    g_autofree char *subject = name_subject(tree, branch, "the orbit");
    for (guint k = 1; k + 1 < branch->steps->len; k++) {
        const BranchStep *step = tree_branch_step(branch, k);
        if (step->event)
            terminal_message("%s turns %s at %s %.9g, where its trace passes %.0f: a %s", subject,
                             orbit_is_stable(step[1].orbit) ? "stable" : "unstable",
                             varied_name(tree), step->value, step->orbit->trace,
                             step->event == BRANCH_PERIOD_DOUBLING
                                 ? "period doubling"
                                 : branch_event_name(step->event));
    }
}

/* NULL for a branch that ends where it was meant to. */
static char *describe_end(const BranchTree *tree, const TreeBranch *branch, double target)
{
    static const char *const ENDINGS[] = {
        [BRANCH_COMPLETE] = "it has come back from a fold",
        [BRANCH_TURNED] = "it turns back in a fold; --branches 0 goes round it",
        [BRANCH_MERGED] = "it merges with another orbit",
        [BRANCH_CLOSED] = "it has closed into a loop",
        [BRANCH_UNSEEN] = "it leaves the section, or its period grows too long",
        [BRANCH_UNSTABLE] = "it is too unstable to follow",
        [BRANCH_LOST] = "it could not be followed further",
    };
    double value = tree_branch_step(branch, branch->steps->len - 1)->value;
    if (branch->last_end == BRANCH_COMPLETE && (value == target || branch->parent >= 0))
        return NULL;
    g_autofree char *subject = name_subject(tree, branch, "the branch");
    return g_strdup_printf("%s ends at %s %.9g, where %s", subject, varied_name(tree), value,
                           ENDINGS[branch->last_end]);
}

/* One orbit that does not reach its goal is a failure. In a tree, branches end as they will, and
 * only those that were lost or left out make it one. */
static gboolean report(const BranchTree *tree, double target, GError **error)
{
    guint lost = 0;
    for (guint i = 0; i < tree->branches->len; i++) {
        const TreeBranch *branch = branch_tree_get(tree, i);
        report_events(tree, branch);
        g_autofree char *end = describe_end(tree, branch, target);
        if (end && !tree->range.round_folds)
            return fail(error, FAILURE_FAILED, "%s", end);
        if (end)
            terminal_message("%s", end);
        lost += branch->last_end == BRANCH_LOST;
    }
    if (tree->pruned)
        return fail(
            error, FAILURE_FAILED,
            "the tree was cut off at %d branches; ask for fewer generations or a shorter range",
            MAX_BRANCHES);
    return lost == 0 || fail(error, FAILURE_FAILED,
                             "%u of the %u branches could not be followed to "
                             "their ends",
                             lost, tree->branches->len);
}

static gboolean run(const Options *options, GError **error)
{
    OrbitRequest request;
    Continuation continuation = {0};
    if (!orbit_options_read(options, &request, error) ||
        !read_continuation(options, &request, &continuation, error))
        return FALSE;
    const BranchRange *range = &continuation.range;
    const Destination *destination = &request.destination;
    gboolean draws = destination->kind == DESTINATION_PICTURE;
    gboolean draws_map = draws && range->low == range->high;
    g_auto(OrbitMap) map = {0};
    Views views;
    if (draws_map ? !orbit_options_create_map(options, &request, &map, error)
                  : !views_read_for_graph(options, destination, FALSE, FALSE, &views, error))
        return FALSE;
    terminal_begin_work(destination->path);
    g_autoptr(Orbit) orbit = orbit_options_search(options, &request, error);
    if (!orbit)
        return FALSE;
    if (draws_map)
        return orbit_map_draw(&map, &request, orbit, NULL, error);

    g_autoptr(TreeJob) job = tree_job_new(&request.model, orbit, range, "A",
                                          (TreeLimits){continuation.depth, MAX_BRANCHES}, error);
    if (!job)
        return FALSE;
    while (tree_job_work(job)) {
        if (!monitor_progress(&TERMINAL_MONITOR, tree_job_progress(job), error))
            return FALSE;
    }
    terminal_clear_progress();
    const BranchTree *tree = tree_job_get_tree(job);
    return (draws ? views_draw_tree(&views, destination,
                                    tree_graph_new(&tree, 1, continuation.quantity), error)
                  : trees_table_write(destination->path, &tree, 1, error)) &&
           report(tree, continuation.target, error);
}

const Command COMMAND_ORBIT = {
    .name = "orbit",
    .usage = "--energy E --near THETA1,L1",
    .summary = "Find a periodic orbit, and follow it and the branches born from it",
    .details = "Finds the centre of the innermost island that the point is in, or else an orbit\n"
               "close by. It is stable if |trace| is at most 2. --continue-to adds a row for each\n"
               "orbit on the way and for each change of stability. Without -o, CSV goes to\n"
               "standard output: energy,period,theta1,L1,time,trace,turns1,turns2. --vary adds\n"
               "its parameter, and --branches adds branch,parent,event.\n\n"
               "Examples:\n"
               "  pendulum orbit --energy 1 --near -0.72,1.22\n"
               "  pendulum orbit --energy 1 --near 0,-1 --continue-to 3 --vary mass2\n"
               "  pendulum orbit --energy 1 --near 0,-1 --continue-to 3 --branches 2 -o tree.png",
    .syntax = {OPTIONS},
    .run = run,
};
