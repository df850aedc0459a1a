#include "app/state/analysis/tree-place.h"
#include "core/analysis/chart.h"

#include <math.h>

/* As a share of the region: an orbit is that of a branch if it is this near to its estimate. */
static const double SAME_POINT = 2e-3;

static const BranchTree *tree_at(const GPtrArray *trees, guint index)
{
    return g_ptr_array_index(trees, index);
}

const TreeBranch *dp_place_get_branch(const GPtrArray *trees, DpPlace place)
{
    return branch_tree_get(tree_at(trees, place.tree), place.branch);
}

gboolean dp_stretch_spans(const BranchStep *step, double energy)
{
    return step[-1].value != step->value && (energy - step[-1].value) * (energy - step->value) <= 0;
}

Orbit *dp_stretch_estimate(const BranchStep *step, double energy)
{
    const Orbit *before = step[-1].orbit;
    Orbit *orbit = orbit_copy(step->orbit);
    double share = (energy - step->value) / (step[-1].value - step->value);
    orbit->energy = energy;
    orbit->trace += share * (branch_quantity_before(BRANCH_TRACE, before, orbit, 0) - orbit->trace);
    for (int k = 0; k < orbit->period && orbit->period % before->period == 0; k++) {
        PendulumPoint *point = &orbit->points[k], other = before->points[k % before->period];
        double turn = pendulum_wrap_angle(other.angle - point->angle);
        point->angle = pendulum_wrap_angle(point->angle + share * turn);
        point->momentum += share * (other.momentum - point->momentum);
    }
    return orbit;
}

gboolean dp_place_next(const GPtrArray *trees, double energy, DpPlace *place)
{
    for (; place->tree < trees->len; place->tree++, place->branch = 0) {
        for (; place->branch < tree_at(trees, place->tree)->branches->len;
             place->branch++, place->step = 0) {
            const TreeBranch *branch = dp_place_get_branch(trees, *place);
            while (++place->step < branch->steps->len) {
                if (dp_stretch_spans(tree_branch_step(branch, place->step), energy))
                    return TRUE;
            }
        }
    }
    return FALSE;
}

gboolean dp_place_walk_to(const GPtrArray *trees, DpPlace *place, double energy)
{
    const TreeBranch *branch = dp_place_get_branch(trees, *place);
    const BranchStep *step = tree_branch_step(branch, place->step);
    gboolean onwards = (energy > step->value) == (step->value > step[-1].value);
    for (guint k = place->step; k >= 1 && k < branch->steps->len; onwards ? k++ : k--) {
        step = tree_branch_step(branch, k);
        if (dp_stretch_spans(step, energy)) {
            place->step = k;
            return TRUE;
        }
        if (step[onwards ? 0 : -1].event)
            break;
    }
    return FALSE;
}

gboolean dp_place_find_orbit(const GPtrArray *trees, const Model *model, const Orbit *orbit,
                             DpPlace *found)
{
    Chart chart;
    double least = chart_init(&chart, model, orbit->energy, NULL) ? SAME_POINT : 0;
    found->step = 0;
    for (DpPlace place = {0}; dp_place_next(trees, orbit->energy, &place);) {
        g_autoptr(Orbit) other = dp_stretch_estimate(
            tree_branch_step(dp_place_get_branch(trees, place), place.step), orbit->energy);
        int nearest = chart_nearest(&chart, other->points, other->period, orbit->points[0]);
        double distance = chart_distance(&chart, other->points[nearest], orbit->points[0]);
        distance *= place.branch == 0 ? 0.5 : 1; /* a tree of its own comes first */
        if (other->period == orbit->period && distance < least &&
            fabs(other->trace - orbit->trace) < 0.05 * fmax(2, fabs(orbit->trace))) {
            least = distance;
            *found = place;
        }
    }
    return found->step > 0;
}
