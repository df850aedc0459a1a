#include "tasks/orbits/branch-tree.h"
#include "base/failure.h"
#include "core/analysis/chart.h"

/* Two steps are at one event if their values agree to this share, and a point to this share of the
 * region. A branch that merges ends only near its parent, since its last steps are sideways. */
static const double SAME_VALUE = 1e-6, SAME_POINT = 1e-6, MERGED_POINT = 2e-3;

/* A branch that is yet to be followed. */
typedef struct {
    guint parent, step;
    int daughter;
} Birth;

struct TreeJob {
    BranchTree *tree;
    TreeLimits limits;

    Branch *downwards, *upwards; /* the two halves of the root, until it is finished */
    Branch *growing;             /* a daughter */
    Birth birth;                 /* of that daughter */
    GArray *births;
    guint next_birth;

    BranchStep start;
    char *name;
};

static void clear_step(gpointer step)
{
    orbit_free(((BranchStep *)step)->orbit);
}

static void free_branch(gpointer data)
{
    TreeBranch *branch = data;
    g_free(branch->name);
    g_array_unref(branch->steps);
    g_free(branch);
}

BranchTree *branch_tree_new(const Model *model, const BranchRange *range)
{
    BranchTree tree = {*model, *range, g_ptr_array_new_with_free_func(free_branch)};
    return g_memdup2(&tree, sizeof tree);
}

void branch_tree_free(BranchTree *tree)
{
    g_ptr_array_unref(tree->branches);
    g_free(tree);
}

TreeBranch *branch_tree_add(BranchTree *tree, const char *name, int parent)
{
    g_assert(parent < (int)tree->branches->len);
    TreeBranch *branch = g_new(TreeBranch, 1);
    *branch = (TreeBranch){g_strdup(name), parent, g_array_new(FALSE, FALSE, sizeof(BranchStep)),
                           BRANCH_COMPLETE, BRANCH_COMPLETE};
    g_array_set_clear_func(branch->steps, clear_step);
    g_ptr_array_add(tree->branches, branch);
    return branch;
}

void tree_branch_add_step(TreeBranch *branch, const BranchStep *step)
{
    BranchStep copy = {step->value, orbit_copy(step->orbit), step->event};
    g_assert(copy.orbit);
    g_array_append_val(branch->steps, copy);
}

void branch_tree_add_copy(BranchTree *tree, const TreeBranch *branch)
{
    TreeBranch *copy = branch_tree_add(tree, branch->name, branch->parent);
    copy->first_end = branch->first_end;
    copy->last_end = branch->last_end;
    for (guint k = 0; k < branch->steps->len; k++)
        tree_branch_add_step(copy, tree_branch_step(branch, k));
}

int branch_tree_depth(const BranchTree *tree, guint index)
{
    int parent = branch_tree_get(tree, index)->parent;
    int depth = 0;
    for (; parent >= 0; depth++)
        parent = branch_tree_get(tree, parent)->parent;
    return depth;
}

/* From the origin to the segment, and the share of the way along it at which that is. */
static double distance_to_segment(GraphPoint from, GraphPoint to, double *share)
{
    double dx = to.x - from.x, dy = to.y - from.y;
    *share = fmin(1, fmax(0, -(from.x * dx + from.y * dy) / (dx * dx + dy * dy)));
    return hypot(from.x + *share * dx, from.y + *share * dy);
}

gboolean branch_tree_pick(const BranchTree *tree, BranchQuantity quantity, GraphPoint at,
                          GraphPoint unit, TreePick *pick)
{
    gboolean found = FALSE;
    for (guint i = 0; i < tree->branches->len; i++) {
        const TreeBranch *branch = branch_tree_get(tree, i);
        for (guint k = 1; k < branch->steps->len; k++) {
            const BranchStep *a = tree_branch_step(branch, k - 1), *b = a + 1;
            for (int curve = 0; curve < branch_quantity_count(quantity, b->orbit); curve++) {
                double before = branch_quantity_before(quantity, a->orbit, b->orbit, curve);
                double after = branch_quantity_value(quantity, b->orbit, curve);
                double share,
                    distance = distance_to_segment(
                        (GraphPoint){(a->value - at.x) / unit.x, (before - at.y) / unit.y},
                        (GraphPoint){(b->value - at.x) / unit.x, (after - at.y) / unit.y}, &share);
                if (distance < pick->distance) {
                    *pick = (TreePick){distance, i, k, a->value + share * (b->value - a->value)};
                    found = TRUE;
                }
            }
        }
    }
    return found;
}

TreeJob *tree_job_new(const Model *model, const Orbit *orbit, const BranchRange *range,
                      const char *name, TreeLimits limits, GError **error)
{
    g_autoptr(TreeJob) job = g_new(TreeJob, 1);
    double value =
        range->parameter == ORBIT_ENERGY ? orbit->energy : model_get(model, range->parameter);
    *job = (TreeJob){
        .tree = branch_tree_new(model, range),
        .limits = limits,
        .births = g_array_new(FALSE, FALSE, sizeof(Birth)),
        .start = {value, orbit_copy(orbit)},
        .name = g_strdup(name),
    };
    PendulumError reason;
    job->downwards = branch_new(model, orbit, range, FALSE, &reason);
    job->upwards = job->downwards ? branch_new(model, orbit, range, TRUE, &reason) : NULL;
    if (!job->upwards) {
        fail_with_reason(error, &reason);
        return NULL;
    }
    return g_steal_pointer(&job);
}

void tree_job_free(TreeJob *job)
{
    branch_tree_free(job->tree);
    branch_free(job->growing);
    branch_free(job->downwards);
    branch_free(job->upwards);
    g_array_unref(job->births);
    orbit_free(job->start.orbit);
    g_free(job->name);
    g_free(job);
}

static gboolean is_merger(const TreeBranch *branch, guint step)
{
    return (step == 0 && branch->first_end == BRANCH_MERGED) ||
           (step + 1 == branch->steps->len && branch->last_end == BRANCH_MERGED);
}

static gboolean is_same_place(const BranchTree *tree, const BranchStep *a, const BranchStep *b,
                              double distance)
{
    Chart chart;
    if (fabs(a->value - b->value) > SAME_VALUE * fabs(a->value) ||
        !chart_init(&chart, &tree->model, a->orbit->energy, NULL))
        return FALSE;
    PendulumPoint point = a->orbit->points[0];
    int nearest = chart_nearest(&chart, b->orbit->points, b->orbit->period, point);
    return chart_distance(&chart, point, b->orbit->points[nearest]) < distance;
}

/* Whether its daughters are in the tree already: they end at this event, or a loop repeats it. */
static gboolean is_explored(const BranchTree *tree, const Birth *birth)
{
    const BranchStep *event = tree_branch_step(branch_tree_get(tree, birth->parent), birth->step);
    for (guint i = 0; i < tree->branches->len; i++) {
        const TreeBranch *branch = branch_tree_get(tree, i);
        for (guint k = 0; k < branch->steps->len; k++) {
            const BranchStep *step = tree_branch_step(branch, k);
            gboolean earlier = i < birth->parent || (i == birth->parent && k < birth->step);
            if (step->event != event->event || !(earlier || is_merger(branch, k)))
                continue;
            if (is_same_place(tree, event, step, is_merger(branch, k) ? MERGED_POINT : SAME_POINT))
                return TRUE;
        }
    }
    return FALSE;
}

static void list_births(TreeJob *job)
{
    guint index = job->tree->branches->len - 1;
    const TreeBranch *branch = branch_tree_get(job->tree, index);
    if (branch_tree_depth(job->tree, index) >= job->limits.depth)
        return;
    for (guint k = 0; k < branch->steps->len; k++) {
        int daughters =
            is_merger(branch, k) ? 0 : branch_event_daughters(tree_branch_step(branch, k)->event);
        for (int daughter = 0; daughter < daughters; daughter++)
            g_array_append_vals(job->births, &(Birth){index, k, daughter}, 1);
    }
}

static void add_steps(TreeBranch *branch, const Branch *from, gboolean backwards)
{
    size_t count;
    const BranchStep *steps = branch_steps(from, &count);
    for (size_t i = 0; i < count; i++)
        tree_branch_add_step(branch, &steps[backwards ? count - 1 - i : i]);
    *(backwards ? &branch->first_end : &branch->last_end) = branch_end(from);
}

/* The steps run from the start if that is the range's high end, and otherwise upwards. */
static void add_root(TreeJob *job)
{
    TreeBranch *root = branch_tree_add(job->tree, job->name, -1);
    gboolean falls = job->start.value >= job->tree->range.high;
    if (!falls && branch_end(job->upwards) != BRANCH_CLOSED)
        add_steps(root, job->downwards, TRUE);
    tree_branch_add_step(root, &job->start);
    add_steps(root, falls ? job->downwards : job->upwards, FALSE);
    g_clear_pointer(&job->downwards, branch_free);
    g_clear_pointer(&job->upwards, branch_free);
}

static void add_daughter(TreeJob *job)
{
    int number = 1;
    for (guint i = 0; i < job->tree->branches->len; i++)
        number += branch_tree_get(job->tree, i)->parent == (int)job->birth.parent;
    const TreeBranch *parent = branch_tree_get(job->tree, job->birth.parent);
    g_autofree char *name = g_strdup_printf("%s.%d", parent->name, number);
    TreeBranch *daughter = branch_tree_add(job->tree, name, (int)job->birth.parent);

    const BranchStep *event = tree_branch_step(parent, job->birth.step);
    tree_branch_add_step(daughter, &(BranchStep){event->value, event->orbit});
    add_steps(daughter, job->growing, FALSE);
    g_clear_pointer(&job->growing, branch_free);
}

/* Twins are born together, so only the first asks whether they are known or too many. */
static void begin_daughter(TreeJob *job)
{
    while (!job->growing && job->next_birth < job->births->len) {
        job->birth = g_array_index(job->births, Birth, job->next_birth++);
        const BranchStep *event =
            tree_branch_step(branch_tree_get(job->tree, job->birth.parent), job->birth.step);
        if (job->birth.daughter == 0 && is_explored(job->tree, &job->birth)) {
            job->next_birth += branch_event_daughters(event->event) - 1;
        } else if (job->birth.daughter == 0 &&
                   job->tree->branches->len + branch_event_daughters(event->event) >
                       job->limits.branches) {
            job->tree->pruned = TRUE;
            return;
        } else {
            job->growing = branch_new_daughter(&job->tree->model, event, &job->tree->range,
                                               job->birth.daughter, NULL);
        }
    }
}

gboolean tree_job_work(TreeJob *job)
{
    if (job->upwards) {
        if (branch_work(job->upwards) || branch_work(job->downwards))
            return TRUE;
        add_root(job);
    } else if (!job->growing) {
        return FALSE;
    } else {
        if (branch_work(job->growing))
            return TRUE;
        add_daughter(job);
    }
    list_births(job);
    begin_daughter(job);
    return job->growing != NULL;
}

/* Each generation counts the same, since their sizes are not known beforehand. */
double tree_job_progress(const TreeJob *job)
{
    if (job->upwards)
        return branch_progress(job->upwards) * branch_progress(job->downwards) /
               (job->limits.depth + 1);
    if (!job->growing)
        return 1;
    int depth = branch_tree_depth(job->tree, job->birth.parent);
    double done = 0, all = 0;
    for (guint i = 0; i < job->births->len; i++) {
        gboolean same =
            branch_tree_depth(job->tree, g_array_index(job->births, Birth, i).parent) == depth;
        all += same;
        done += same && i + 1 < job->next_birth;
    }
    return (depth + 1 + done / all) / (job->limits.depth + 1);
}

const BranchTree *tree_job_get_tree(const TreeJob *job)
{
    return job->tree;
}
