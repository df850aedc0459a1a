/* A periodic orbit's branch and the branches born from it, and the job that finds them. */
#pragma once

#include "core/analysis/branch.h"
#include "plot/branch-graph.h"

typedef struct {
    char *name; /* its parent's, then a dot and its number: A, A.1, A.2, A.1.1 */
    int parent; /* an index into the tree, or −1 */
    /* BranchStep, in order along the branch. A daughter's first is its parent's, at its birth. */
    GArray *steps;
    BranchEnd first_end, last_end;
} TreeBranch;

typedef struct {
    Model model; /* of the orbit that it grew from */
    BranchRange range;
    GPtrArray *branches; /* TreeBranch, each after its parent */
    gboolean pruned;     /* it was cut short, as at the most branches allowed */
} BranchTree;

BranchTree *branch_tree_new(const Model *model, const BranchRange *range);
void branch_tree_free(BranchTree *tree);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BranchTree, branch_tree_free)

/* Without steps. */
TreeBranch *branch_tree_add(BranchTree *tree, const char *name, int parent);
void branch_tree_add_copy(BranchTree *tree, const TreeBranch *branch);
/* Copies the orbit. */
void tree_branch_add_step(TreeBranch *branch, const BranchStep *step);

static inline const TreeBranch *branch_tree_get(const BranchTree *tree, guint index)
{
    return g_ptr_array_index(tree->branches, index);
}

static inline const BranchStep *tree_branch_step(const TreeBranch *branch, guint index)
{
    return &g_array_index(branch->steps, BranchStep, index);
}

/* Generations since the root. */
int branch_tree_depth(const BranchTree *tree, guint index);

/* A place on a branch, between a step and the one before it. */
typedef struct {
    double distance;
    guint branch, step;
    double value;
} TreePick;

/* Finds the place on the tree's graph that is nearest to `at`, if that is nearer than the pick's
 * distance, which counts in multiples of `unit` along each axis. */
gboolean branch_tree_pick(const BranchTree *tree, BranchQuantity quantity, GraphPoint at,
                          GraphPoint unit, TreePick *pick);

/* A sliced job, for BATCH_DEFINE_SLICED(tree_job). It follows the orbit to both ends of the range,
 * and then the branches born on the way, generation by generation. */
typedef struct TreeJob TreeJob;

typedef struct {
    int depth; /* generations of daughters */
    guint branches;
} TreeLimits;

TreeJob *tree_job_new(const Model *model, const Orbit *orbit, const BranchRange *range,
                      const char *name, TreeLimits limits, GError **error);
void tree_job_free(TreeJob *job);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TreeJob, tree_job_free)
gboolean tree_job_work(TreeJob *job);
double tree_job_progress(const TreeJob *job);
/* The branches that are finished. */
const BranchTree *tree_job_get_tree(const TreeJob *job);
