/* Continuation in the logarithm of the energy. Each step extrapolates from the last two orbits, and
 * is taken only if the orbit that Newton's method finds is close to that forecast. */
#include "core/analysis/list.h"
#include "core/analysis/shooting.h"
#include "core/model/error.h"

/* In ln(energy). */
static const double FIRST_STEP = 1e-6, MAX_STEP = 0.1, MIN_STEP = 1e-10;
static const double CHANGE_PRECISION = 1e-10;

static const double POLISH_LEASH = 0.1, STEP_LEASH = 0.003;
/* Errors of the forecast that always pass. */
static const double POINT_NOISE = 1e-6, TRACE_NOISE = 1e-9;
static const double MAX_TRACE_CHANGE = 0.2;
static const double FOLD_MARGIN = 0.02, MAX_TRACE = 1e6;
/* Near a fold, rounding alone can carry the trace this far past 2. */
static const double DOUBTFUL_MARGIN = 1e-7;

struct Branch {
    Model model;
    double to_energy;
    double step;
    Orbit previous, latest; /* the same at first */
    BranchEnd end;

    BranchStep *steps;
    size_t count, capacity;
};

bool orbit_polish(const Model *model, const Orbit *guess, double energy, Orbit *orbit)
{
    Chart chart;
    if (!chart_init(&chart, model, energy, NULL) || !orbit_check_period(guess->period, NULL))
        return false;
    Orbit polished = *guess;
    for (int k = 0; k < guess->period && guess->energy > 0; k++)
        polished.points[k].momentum *= sqrt(energy / guess->energy);
    if (!shooting_converge(&chart, &polished, POLISH_LEASH) || polished.period != guess->period)
        return false;
    *orbit = polished;
    return true;
}

static bool add_step(Branch *branch, const Orbit *orbit, bool changes_stability)
{
    BranchStep *steps =
        list_make_room(branch->steps, sizeof *steps, branch->count, &branch->capacity);
    if (!steps)
        return false;
    branch->steps = steps;
    steps[branch->count++] = (BranchStep){*orbit, changes_stability};
    return true;
}

Branch *branch_new(const Model *model, const Orbit *start, double to_energy, PendulumError *error)
{
    Chart chart;
    if (!chart_init(&chart, model, start->energy, error) ||
        !chart_init(&chart, model, to_energy, error) || !orbit_check_period(start->period, error))
        return NULL;

    Branch *branch = calloc(1, sizeof *branch);
    if (!branch || !add_step(branch, start, false)) {
        branch_free(branch);
        set_error(error, "out of memory");
        return NULL;
    }
    branch->model = *model;
    branch->to_energy = to_energy;
    branch->step = FIRST_STEP;
    branch->previous = branch->latest = *start;
    branch->end = to_energy == start->energy ? BRANCH_COMPLETE : BRANCH_GROWING;
    return branch;
}

void branch_free(Branch *branch)
{
    if (branch)
        free(branch->steps);
    free(branch);
}

/* The points and the trace at `energy`, on the straight line through two orbits. */
static Orbit forecast(const Orbit *a, const Orbit *b, double energy)
{
    double beyond =
        a->energy == b->energy ? 0 : log(energy / b->energy) / log(b->energy / a->energy);
    Orbit orbit = *b;
    orbit.energy = energy;
    orbit.trace += beyond * (b->trace - a->trace);
    for (int k = 0; k < orbit.period; k++) {
        PendulumPoint *point = &orbit.points[k];
        double turn = pendulum_wrap_angle(point->angle - a->points[k].angle);
        point->angle = pendulum_wrap_angle(point->angle + beyond * turn);
        point->momentum += beyond * (point->momentum - a->points[k].momentum);
    }
    return orbit;
}

static bool correct(const Branch *branch, const Orbit *guess, Chart *chart, Orbit *orbit)
{
    *orbit = *guess;
    return chart_init(chart, &branch->model, guess->energy, NULL) &&
           shooting_converge(chart, orbit, STEP_LEASH) && orbit_same_motion(orbit, guess);
}

static double stability_margin(const Orbit *orbit)
{
    return fabs(2 - fabs(orbit->trace));
}

/* The trace bends away from its forecast by more than it can bulge inside the step. So while that
 * error is less than the way to ±2, no narrow window of the other stability is stepped over. */
static bool trace_is_resolved(const Orbit *latest, const Orbit *guess, const Orbit *orbit)
{
    double size = fmax(1, fabs(latest->trace) / 2);
    if (fabs(orbit->trace - latest->trace) > MAX_TRACE_CHANGE * size)
        return false;
    double error = fabs(orbit->trace - guess->trace);
    if (orbit_is_stable(latest) != orbit_is_stable(orbit))
        return error <= fabs(orbit->trace - latest->trace) / 2 + TRACE_NOISE;
    return error <= fmin(stability_margin(latest), stability_margin(orbit)) + TRACE_NOISE;
}

static bool try_step(const Branch *branch, double energy, Orbit *orbit)
{
    const Orbit *latest = &branch->latest;
    Orbit guess = forecast(&branch->previous, latest, energy);
    Chart chart;
    if (!correct(branch, &guess, &chart, orbit))
        return false;
    if (branch->previous.energy == latest->energy)
        return true;

    double move = chart_distance(&chart, latest->points[0], orbit->points[0]);
    double error = chart_distance(&chart, guess.points[0], orbit->points[0]);
    return error <= move / 4 + POINT_NOISE && trace_is_resolved(latest, &guess, orbit);
}

/* By bisection between two orbits of opposite stability. */
static Orbit locate_change(const Branch *branch, Orbit before, Orbit after)
{
    while (fabs(log(after.energy / before.energy)) > CHANGE_PRECISION) {
        Orbit guess = forecast(&before, &after, (before.energy + after.energy) / 2);
        Chart chart;
        Orbit middle;
        if (!correct(branch, &guess, &chart, &middle))
            break;
        *(orbit_is_stable(&middle) == orbit_is_stable(&before) ? &before : &after) = middle;
    }
    return stability_margin(&before) < stability_margin(&after) ? before : after;
}

/* Leaves out an orbit whose change of stability is still in doubt. */
static bool list_orbit(Branch *branch, const Orbit *orbit)
{
    const Orbit *listed = &branch->steps[branch->count - 1].orbit;
    if (orbit_is_stable(orbit) != orbit_is_stable(listed)) {
        if (stability_margin(orbit) < DOUBTFUL_MARGIN)
            return orbit->energy != branch->to_energy || add_step(branch, orbit, false);
        Orbit change = locate_change(branch, *listed, *orbit);
        if (!add_step(branch, &change, true))
            return false;
    }
    return add_step(branch, orbit, false);
}

static BranchEnd take_step(Branch *branch, const Orbit *orbit)
{
    if (!list_orbit(branch, orbit))
        return BRANCH_LOST;
    branch->previous = branch->latest;
    branch->latest = *orbit;
    if (orbit->energy == branch->to_energy)
        return BRANCH_COMPLETE;
    return fabs(orbit->trace) > MAX_TRACE ? BRANCH_LOST : BRANCH_GROWING;
}

/* The return map is smooth except where a crossing grazes, so an orbit can only end there or with a
 * trace of 2. A very unstable one may merely be beyond the arithmetic. */
static BranchEnd explain_end(const Orbit *last)
{
    if (fabs(last->trace - 2) < FOLD_MARGIN)
        return BRANCH_FOLD;
    return fabs(last->trace) > MAX_TRACE / 100 ? BRANCH_LOST : BRANCH_EDGE;
}

bool branch_work(Branch *branch)
{
    if (branch->end != BRANCH_GROWING)
        return false;

    double left = log(branch->to_energy / branch->latest.energy);
    double energy = fabs(left) <= branch->step
                        ? branch->to_energy
                        : branch->latest.energy * exp(copysign(branch->step, left));
    Orbit orbit;
    if (try_step(branch, energy, &orbit)) {
        branch->end = take_step(branch, &orbit);
        branch->step = fmin(branch->step * 2, MAX_STEP);
    } else {
        branch->step = fmin(branch->step, fabs(left)) / 3;
        if (branch->step < MIN_STEP)
            branch->end = explain_end(&branch->latest);
    }
    return branch->end == BRANCH_GROWING;
}

double branch_progress(const Branch *branch)
{
    double from = branch->steps[0].orbit.energy;
    if (branch->end != BRANCH_GROWING)
        return 1;
    return log(branch->latest.energy / from) / log(branch->to_energy / from);
}

const BranchStep *branch_steps(const Branch *branch, size_t *count)
{
    *count = branch->count;
    return branch->steps;
}

BranchEnd branch_end(const Branch *branch)
{
    return branch->end;
}
