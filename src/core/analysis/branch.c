/* Pseudo-arclength continuation. Each step goes along the tangent of the family and returns to it
 * at right angles, so a fold is no obstacle. A step is taken only if the orbit and its trace come
 * out near their forecasts.
 *
 *     the trace passes −2                      a period doubling
 *     it passes 2, and λ goes on               a pitchfork
 *     it passes 2, and λ turns back            a fold
 *     it only touches 2, and λ turns back      a pitchfork or doubling, seen from the daughter */
#include "core/analysis/branch.h"
#include "core/analysis/list.h"
#include "core/analysis/shooting.h"
#include "core/model/error.h"

#include <assert.h>

enum {
    MAX_STEPS = 10000,
    MAX_REFINEMENTS = 40,
};

/* Lengths along the family, in which λ counts as the nodes' mean move does. */
static const double FIRST_STEP = 1e-4, FIRST_DAUGHTER_STEP = 2e-3, MAX_STEP = 0.095,
                    MIN_STEP = 1e-9;
/* The correction, as a share of the step. Less than the noise always passes. */
static const double MAX_BEND = 0.04, POINT_NOISE = 1e-8, MAX_POINT_NOISE = 1e-5;
static const double MAX_TRACE_CHANGE = 0.2, MAX_FIRST_TRACE_CHANGE = 0.02, MAX_TRACE = 1e6;
/* A trace that passes ±2 by less than this only touches it. */
static const double DOUBTFUL_MARGIN = 1e-7;
static const double MERGING_MARGIN = 1e-3;
static const double START_SHIFT = 0.01;

/* A closed cycle of the family. */
typedef struct {
    Cycle cycle;
    CycleChange tangent;
} Position;

struct Branch {
    BranchRange range;
    CycleFamily family;
    double first_value;
    BranchEnd end;

    Position latest;
    bool is_new; /* no step has been taken yet */
    double step, max_trace;
    double trace_slope; /* over the step before */
    double clear_trace; /* the latest that was not within doubt of ±2; NaN if there is none */
    double phase;       /* of the orbits' first point */

    BranchStep *steps;
    size_t count, capacity;
};

const char *branch_event_name(BranchEvent event)
{
    static const char *const NAMES[] = {"", "pitchfork", "period-doubling", "fold"};
    return NAMES[event];
}

int branch_event_daughters(BranchEvent event)
{
    return event == BRANCH_PITCHFORK ? 2 : event == BRANCH_PERIOD_DOUBLING;
}

static bool chart_at(Chart *chart, const Model *model, double energy, int parameter, double value,
                     PendulumError *error)
{
    Model varied = *model;
    if (parameter != ORBIT_ENERGY)
        model_set(&varied, parameter, value);
    return chart_init(chart, &varied, parameter == ORBIT_ENERGY ? value : energy, error);
}

bool branch_check_range(const Model *model, double energy, const BranchRange *range,
                        PendulumError *error)
{
    Chart chart;
    return chart_at(&chart, model, energy, range->parameter, range->low, error) &&
           chart_at(&chart, model, energy, range->parameter, range->high, error);
}

static Branch *allocate(const Model *model, const BranchStep *start, const BranchRange *range,
                        int laps, PendulumError *error)
{
    const Orbit *orbit = start->orbit;
    Chart chart;
    if (!branch_check_range(model, orbit->energy, range, error) ||
        !chart_at(&chart, model, orbit->energy, range->parameter, start->value, error))
        return NULL;
    Branch *branch = malloc(sizeof *branch);
    if (!branch) {
        set_error(error, "out of memory");
        return NULL;
    }
    *branch = (Branch){
        .range = *range,
        .family = {range->parameter, range->low > 0 ? 0 : range->high - range->low,
                   (range->low + range->high) / 2},
        .first_value = start->value,
        .is_new = true,
        .max_trace = MAX_TRACE,
        .clear_trace = NAN,
    };
    if (!cycle_init(&branch->latest.cycle, &chart, orbit->points[0], laps * orbit->duration,
                    laps * orbit->period))
        branch->end = BRANCH_LOST;
    return branch;
}

static double margin_of(double trace)
{
    return fabs(2 - fabs(trace));
}

Branch *branch_new(const Model *model, const Orbit *start, const BranchRange *range, bool upwards,
                   PendulumError *error)
{
    double value =
        range->parameter == ORBIT_ENERGY ? start->energy : model_get(model, range->parameter);
    Branch *branch = allocate(model, &(BranchStep){value, (Orbit *)start}, range, 1, error);
    if (!branch)
        return NULL;
    Position *latest = &branch->latest;
    latest->tangent.lambda = upwards ? 1 : -1;
    branch->step = FIRST_STEP;
    if (margin_of(start->trace) >= DOUBTFUL_MARGIN)
        branch->clear_trace = start->trace;
    if (upwards ? value >= range->high : value <= range->low)
        branch->end = BRANCH_COMPLETE;
    else if (!branch->end && !shooting_close_in_family(&latest->cycle, &branch->family,
                                                       &latest->tangent, START_SHIFT))
        branch->end = BRANCH_LOST;
    return branch;
}

/* A daughter leaves along the eigenvector, at first with no change of λ. */
Branch *branch_new_daughter(const Model *model, const BranchStep *event, const BranchRange *range,
                            int daughter, PendulumError *error)
{
    assert(daughter >= 0 && daughter < branch_event_daughters(event->event));
    Branch *branch =
        allocate(model, event, range, event->event == BRANCH_PERIOD_DOUBLING ? 2 : 1, error);
    if (!branch)
        return NULL;
    branch->step = FIRST_DAUGHTER_STEP;
    if (range->max_daughter_trace > 0)
        branch->max_trace = range->max_daughter_trace;
    if (!branch->end && !shooting_find_null_vector(&branch->latest.cycle, daughter == 0 ? 1 : -1,
                                                   &branch->latest.tangent))
        branch->end = BRANCH_LOST;
    return branch;
}

void branch_free(Branch *branch)
{
    if (!branch)
        return;
    for (size_t i = 0; i < branch->count; i++)
        orbit_free(branch->steps[i].orbit);
    free(branch->steps);
    free(branch);
}

static double value_of(const Branch *branch, const Position *position)
{
    return cycle_value(&position->cycle, &branch->family);
}

/* Ends the branch if it cannot. */
static bool add_step(Branch *branch, const Position *position, BranchEvent event)
{
    BranchStep *steps =
        list_make_room(branch->steps, sizeof *steps, branch->count, &branch->capacity);
    if (steps)
        branch->steps = steps;
    Orbit *orbit = steps ? cycle_to_orbit(&position->cycle, &branch->phase) : NULL;
    if (!orbit) {
        branch->end = steps ? BRANCH_UNSEEN : BRANCH_LOST;
        return false;
    }
    steps[branch->count++] = (BranchStep){value_of(branch, position), orbit, event};
    return true;
}

/* The trace bends away from its forecast by more than it can bulge inside the step. So while that
 * error is less than the way to ±2, no narrow window of the other stability is stepped over. */
static bool trace_is_resolved(const Branch *branch, double trace, double step)
{
    double before = branch->latest.cycle.trace, change = fabs(trace - before);
    double size = fmax(1, fabs(before) / 2);
    if (branch->is_new)
        return change <= MAX_FIRST_TRACE_CHANGE * size;
    if (change > MAX_TRACE_CHANGE * size * (size > 4 ? 3 : 1))
        return false;
    double error = fabs(trace - before - branch->trace_slope * step);
    if ((fabs(before) <= 2) != (fabs(trace) <= 2))
        return error <= change / 2 + DOUBTFUL_MARGIN;
    return error <= fmin(margin_of(before), margin_of(trace)) + DOUBTFUL_MARGIN;
}

/* λ still to go before the end of the range that the tangent points to. */
static double way_to_end(const Branch *branch)
{
    double value = value_of(branch, &branch->latest);
    double end = branch->latest.tangent.lambda > 0 ? branch->range.high : branch->range.low;
    return fabs(branch->family.unit > 0 ? (end - value) / branch->family.unit : log(end / value));
}

/* A step that would pass an end of the range stops there, since the model may end there too. */
static bool try_step(const Branch *branch, Position *next, double *step)
{
    const Position *latest = &branch->latest;
    const CycleFamily *family = &branch->family;
    double rate = latest->tangent.lambda;
    bool lands = rate != 0 && *step * fabs(rate) >= way_to_end(branch);
    CycleChange along = latest->tangent;
    *next = *latest;
    if (lands) {
        *step = way_to_end(branch) / fabs(rate);
        along.lambda = 0;
    }
    if (!cycle_apply(&next->cycle, family, &along, *step) ||
        (lands &&
         !cycle_set_value(&next->cycle, family, rate > 0 ? branch->range.high : branch->range.low)))
        return false;

    const Cycle forecast = next->cycle;
    if (lands)
        next->tangent = (CycleChange){.lambda = copysign(1, rate)};
    /* As the trace nears 2, rounding moves the orbit more and more. */
    double noise = POINT_NOISE + fmin(MAX_POINT_NOISE, 1e-14 / fabs(latest->cycle.trace - 2));
    if (!shooting_close_in_family(&next->cycle, family, &next->tangent, *step + 100 * noise))
        return false;
    CycleChange correction = cycle_difference(&forecast, &next->cycle, family);
    int count = forecast.count;
    return sqrt(cycle_change_dot(&correction, &correction, count)) <= MAX_BEND * *step + noise &&
           cycle_change_dot(&latest->tangent, &next->tangent, count) > 0.9 &&
           trace_is_resolved(branch, next->cycle.trace, *step);
}

/* What is 0 at the place to be found. */
typedef double Measure(const Branch *branch, const Position *position, double level);

static double measure_trace(const Branch *branch, const Position *position, double level)
{
    return position->cycle.trace - level;
}

static double measure_turning(const Branch *branch, const Position *position, double level)
{
    return position->tangent.lambda;
}

static double measure_value(const Branch *branch, const Position *position, double level)
{
    return (value_of(branch, position) - level) / (branch->range.high - branch->range.low);
}

/* Regula falsi, in the Illinois form, between two positions at which the measure differs in sign.
 * The equations are singular at an event, so where Newton's method fails it aims a little short. */
static Position locate(const Branch *branch, const Position *from, const Position *to,
                       Measure *measure, double level, double tolerance)
{
    Position ends[2] = {*from, *to};
    double weights[2] = {measure(branch, from, level), measure(branch, to, level)};
    Position best = ends[fabs(weights[1]) < fabs(weights[0])];
    double shortfall = 0;
    for (int i = 0, moved = -1; i < MAX_REFINEMENTS && shortfall < 1; i++) {
        double left = measure(branch, &best, level);
        CycleChange span = cycle_difference(&ends[0].cycle, &ends[1].cycle, &branch->family);
        double length = sqrt(cycle_change_dot(&span, &span, from->cycle.count));
        if (fabs(left) <= tolerance || length < 1e-13)
            break;
        for (int side = 0; shortfall > 0 && side < 2; side++)
            weights[side] = measure(branch, &ends[side], level);
        double share = (weights[0] - shortfall * left) / (weights[0] - weights[1]);
        Position middle = {ends[0].cycle, from->tangent};
        if (!cycle_apply(&middle.cycle, &branch->family, &span, share) ||
            !shooting_close_in_family(&middle.cycle, &branch->family, &middle.tangent,
                                      length + MAX_POINT_NOISE)) {
            shortfall = fmax(0.01, 10 * shortfall);
            continue;
        }
        double found = measure(branch, &middle, level);
        if (fabs(found) < fabs(measure(branch, &best, level)))
            best = middle;
        int side = (found > 0) == (weights[1] > 0);
        ends[side] = middle;
        weights[side] = found;
        weights[!side] /= side == moved ? 2 : 1;
        moved = side;
    }
    return best;
}

/* Goes on to a position, or to the end of the range if that comes first. */
static bool advance(Branch *branch, const Position *from, const Position *to, BranchEvent event)
{
    double value = value_of(branch, to);
    double end = fmax(branch->range.low, fmin(value, branch->range.high));
    if (end == value) {
        bool added = add_step(branch, to, event);
        if (added && (value == branch->range.low || value == branch->range.high))
            branch->end = BRANCH_COMPLETE;
        return branch->end == BRANCH_GROWING;
    }
    Position last = locate(branch, from, to, measure_value, end, 1e-13);
    bool closed = cycle_set_value(&last.cycle, &branch->family, end) &&
                  shooting_close(&last.cycle, START_SHIFT);
    branch->end = closed ? BRANCH_COMPLETE : BRANCH_LOST;
    if (closed)
        add_step(branch, &last, BRANCH_NO_EVENT);
    return false;
}

/* A daughter meets its parent as one lap of it, two, or more where it is a chain of islands. */
static BranchEvent name_merger(const Cycle *cycle, const Orbit *orbit, double distance)
{
    Chart chart;
    chart_init(&chart, &cycle->surface.model, cycle->surface.energy, NULL);
    for (int period = 1; period < orbit->period; period++) {
        if (orbit->period % period == 0 &&
            chart_distance(&chart, orbit->points[0], orbit->points[period]) < distance)
            return 2 * period == orbit->period ? BRANCH_PERIOD_DOUBLING : BRANCH_NO_EVENT;
    }
    return BRANCH_PITCHFORK;
}

static void merge(Branch *branch, const Position *next, double step)
{
    Position last = locate(branch, &branch->latest, next, measure_turning, 0, 1e-6);
    if (!advance(branch, &branch->latest, &last, BRANCH_NO_EVENT))
        return;
    BranchStep *end = &branch->steps[branch->count - 1];
    end->event = name_merger(&last.cycle, end->orbit, 4 * step);
    branch->end = BRANCH_MERGED;
}

static bool repeats_a_fold(const Branch *branch)
{
    const BranchStep *last = &branch->steps[branch->count - 1];
    for (const BranchStep *step = branch->steps; step < last; step++) {
        if (step->event == BRANCH_FOLD &&
            fabs(step->value - last->value) <= 1e-9 * fabs(last->value) &&
            fabs(step->orbit->duration / last->orbit->duration - 1) < 1e-7)
            return true;
    }
    return false;
}

/* The ±2 that the trace has clearly passed, or 0. */
static double level_passed(const Branch *branch, double trace)
{
    if (isnan(branch->clear_trace) || margin_of(trace) < DOUBTFUL_MARGIN ||
        (fabs(trace) < 2) == (fabs(branch->clear_trace) < 2))
        return 0;
    return copysign(2, trace + branch->clear_trace);
}

static void take_step(Branch *branch, const Position *next, double step)
{
    const Position *from = &branch->latest;
    double trace = next->cycle.trace, level = level_passed(branch, trace);
    bool turns = from->tangent.lambda * next->tangent.lambda < 0;
    if (turns && level != 2) {
        merge(branch, next, step);
        return;
    }

    Position change;
    if (level != 0) {
        BranchEvent event = level < 0 ? BRANCH_PERIOD_DOUBLING
                            : turns   ? BRANCH_FOLD
                                      : BRANCH_PITCHFORK;
        bool brackets = (from->cycle.trace - level) * (trace - level) < 0;
        change = brackets ? locate(branch, from, next, measure_trace, level, 1e-10) : *from;
        if (!advance(branch, from, &change, event))
            return;
        if (turns && (!branch->range.round_folds || repeats_a_fold(branch))) {
            branch->end = branch->range.round_folds ? BRANCH_CLOSED : BRANCH_TURNED;
            return;
        }
        from = &change;
    }
    if (!advance(branch, from, next, BRANCH_NO_EVENT))
        return;

    if (margin_of(trace) >= DOUBTFUL_MARGIN)
        branch->clear_trace = trace;
    branch->trace_slope = (trace - branch->latest.cycle.trace) / step;
    branch->latest = *next;
    branch->is_new = false;
    if (fabs(trace) > branch->max_trace)
        branch->end = BRANCH_UNSTABLE;
    else if (branch->count >= MAX_STEPS)
        branch->end = BRANCH_LOST;
}

/* The nodes slide along the orbit as it changes, and may bunch up. */
static void keep_nodes_apart(Branch *branch)
{
    const Cycle *cycle = &branch->latest.cycle;
    double mean = cycle_duration(cycle) / cycle->count;
    bool even = true;
    for (int k = 0; k < cycle->count; k++)
        even = even && fabs(cycle->durations[k] / mean - 1) < 0.5;
    if (even)
        return;
    const CycleChange *old = &branch->latest.tangent;
    Position spaced = {*cycle, {.moves = {old->moves[0]}, .lambda = old->lambda}};
    if (cycle_respace(&spaced.cycle) &&
        shooting_close_in_family(&spaced.cycle, &branch->family, &spaced.tangent, START_SHIFT))
        branch->latest = spaced;
}

/* The equations are singular where a chain of islands shrinks onto its parent. */
static BranchEnd explain_end(const Branch *branch)
{
    const Cycle *cycle = &branch->latest.cycle;
    if (fabs(cycle->trace) > MAX_TRACE / 100)
        return BRANCH_UNSTABLE;
    return branch->count > 0 && fabs(cycle->trace - 2) < MERGING_MARGIN ? BRANCH_MERGED
                                                                        : BRANCH_LOST;
}

bool branch_work(Branch *branch)
{
    if (branch->end != BRANCH_GROWING)
        return false;

    Position next;
    double step = branch->step;
    if (try_step(branch, &next, &step)) {
        take_step(branch, &next, step);
        keep_nodes_apart(branch);
        branch->step = fmin(step * 1.7, MAX_STEP);
    } else {
        branch->step = step / 2.5;
        if (branch->step < MIN_STEP)
            branch->end = explain_end(branch);
    }
    return branch->end == BRANCH_GROWING;
}

double branch_progress(const Branch *branch)
{
    if (branch->end != BRANCH_GROWING)
        return 1;
    double value = value_of(branch, &branch->latest);
    double done = fabs(branch->family.unit > 0 ? (value - branch->first_value) / branch->family.unit
                                               : log(value / branch->first_value));
    return done / (done + way_to_end(branch) + MIN_STEP);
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
