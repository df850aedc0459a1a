#include "core/analysis/returns.h"

#include "core/analysis/sort.h"

#include <stdlib.h>

/* As shares of the region's height. */
static const double EDGE_WIDTH = 0.01, CLEAR_OF_EDGE = 0.05;

bool returns_init(Returns *returns, const Chart *chart, PendulumPoint start, size_t capacity)
{
    *returns = (Returns){chart, .crossing_count = 1};
    returns->crossings = malloc(capacity * sizeof *returns->crossings);
    returns->points = malloc(capacity * sizeof *returns->points);
    returns->bearings = malloc(capacity * sizeof *returns->bearings);
    if (!returns->crossings || !returns->points || !returns->bearings)
        return false;
    returns->crossings[0] = (PendulumCrossing){0, start.angle, start.momentum};
    return true;
}

void returns_clear(Returns *returns)
{
    free(returns->crossings);
    free(returns->points);
    free(returns->bearings);
}

static double clearance(const Returns *returns, int index)
{
    PendulumPoint point = returns_crossing(returns, index);
    double edge = pendulum_region_max_momentum(&returns->chart->region, point.angle);
    return (edge - fabs(point.momentum)) / returns->chart->height;
}

void returns_choose_base(Returns *returns)
{
    int base = 0;
    for (int k = 1; k < SHORT_PERIOD && clearance(returns, base) < CLEAR_OF_EDGE; k++) {
        if (clearance(returns, k) > clearance(returns, base))
            base = k;
    }
    returns->base = base;
}

/* The crossing after `from` that is nearest to this time, found by walking from a guess. */
static int crossing_at_time(const Returns *returns, int from, int guess, double time)
{
    const PendulumCrossing *c = returns->crossings;
    while (guess + 1 < returns->crossing_count && c[guess + 1].time - time < time - c[guess].time)
        guess++;
    while (guess - 1 > from && time - c[guess - 1].time < c[guess].time - time)
        guess--;
    return guess;
}

double returns_collect(Returns *returns, int period, double duration, double limit)
{
    const Chart *chart = returns->chart;
    PendulumPoint base = returns_crossing(returns, returns->base);
    returns->points[0] = base;
    returns->count = 1;
    double radius = 0;
    int at = returns->base;
    if (duration == 0)
        duration = returns->crossings[at + period].time - returns->crossings[at].time;
    while (at + period + 1 < returns->crossing_count && radius <= limit) {
        int counted = at + period;
        int timed = crossing_at_time(returns, at, counted, returns->crossings[at].time + duration);
        double distance = chart_distance(chart, base, returns_crossing(returns, counted));
        double other = timed == counted
                           ? distance
                           : chart_distance(chart, base, returns_crossing(returns, timed));
        at = other < distance ? timed : counted;
        radius = fmax(radius, fmin(distance, other));
        returns->points[returns->count++] = returns_crossing(returns, at);
    }
    returns->duration = (returns->crossings[at].time - returns->crossings[returns->base].time) /
                        (returns->count - 1);
    return radius;
}

bool returns_meet_edge(const Returns *returns)
{
    for (int k = 0; k < returns->crossing_count; k++) {
        if (clearance(returns, k) <= EDGE_WIDTH)
            return true;
    }
    return false;
}

/* On a curve round the centre, all points move the same way in `laps` returns. In a chain of that
 * many islands they swing to and fro. */
static bool bearings_swing(const double *bearings, int count, int laps)
{
    bool forwards = false, backwards = false;
    for (int k = 0; k + laps < count && !(forwards && backwards); k++) {
        double turn = pendulum_wrap_angle(bearings[k + laps] - bearings[k]);
        forwards |= turn > 0;
        backwards |= turn < 0;
    }
    return forwards && backwards;
}

/* On a curve, a near return repeats its step, the more so the smaller the cluster's `size`, as a
 * share of the way to the next one. In an island the steps turn, long before they swing. */
static bool returns_drift(const Returns *returns, bool swings, double size)
{
    const PendulumPoint *points = returns->points;
    Offset first = chart_offset(returns->chart, points[0], points[1]);
    double change = swings ? fmin(0.3, 0.02 * returns->count) : fmin(1, 0.1 * returns->count);
    change = fmin(change, 0.002 + 0.3 * size);
    for (int k = 2; k < returns->count; k++) {
        Offset step = chart_offset(returns->chart, points[k - 1], points[k]);
        if (hypot(step.x - first.x, step.y - first.y) > change * offset_length(first))
            return false;
    }
    return offset_length(first) > ISLAND_NOISE;
}

static int count_within(const double *sorted, int count, double radius)
{
    int low = 0, high = count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (sorted[middle] <= radius)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Keeps the least crowded. */
static void add_candidate(Candidates *candidates, Candidate candidate)
{
    int at = candidates->count;
    candidates->count += at < MAX_CANDIDATES;
    for (; at > 0 && candidates->items[at - 1].crowding > candidate.crowding; at--) {
        if (at < MAX_CANDIDATES)
            candidates->items[at] = candidates->items[at - 1];
    }
    if (at < MAX_CANDIDATES)
        candidates->items[at] = candidate;
}

/* A chain round the centre fills a smaller disc than the centre's own returns do. */
Candidates returns_find_candidates(Returns *returns, const Island *centre, int required_period)
{
    Candidates candidates = {0};
    double *distances = malloc((size_t)returns->crossing_count * sizeof *distances);
    if (!distances)
        return candidates;
    for (int k = 0; k < returns->crossing_count; k++)
        distances[k] = chart_distance(returns->chart, returns_crossing(returns, returns->base),
                                      returns_crossing(returns, k));
    sort_ascending(distances, (size_t)returns->crossing_count);

    const Orbit *orbit = centre ? centre->orbit : NULL;
    double outer = centre ? 0.7 * returns_collect(returns, orbit->period, orbit->duration, INFINITY)
                          : INFINITY;
    if (centre)
        island_find_bearings(centre, returns->points, returns->count, returns->bearings);
    int bearing_count = returns->count - 1;
    int usable = returns->crossing_count - returns->base - 2;
    for (int period = centre ? orbit->period + 1 : 1;
         2 * period <= usable && outer > 10 * ISLAND_NOISE; period++) {
        if (required_period % period != 0)
            continue;
        int most = ISLAND_MAX_CROWDING * (usable / period + 1);
        double limit =
            fmin(outer, most < returns->crossing_count ? distances[most] + ISLAND_NOISE : INFINITY);
        double radius = returns_collect(returns, period, 0, limit);
        if (radius > limit || returns->count < 3)
            continue;
        double size = radius / distances[returns->count];
        bool swings = !centre || bearings_swing(returns->bearings, bearing_count,
                                                (int)lround(returns->duration / orbit->duration));
        if (period > SHORT_PERIOD && !required_period && returns_drift(returns, swings, size))
            continue;
        int within = count_within(distances, returns->crossing_count, radius);
        double crowding = radius < ISLAND_NOISE ? 1 : (double)within / returns->count;
        if (period <= SHORT_PERIOD || swings || crowding < 2.5 || required_period)
            add_candidate(&candidates, (Candidate){period, fmax(1, round(crowding)), swings});
    }
    free(distances);
    return candidates;
}
