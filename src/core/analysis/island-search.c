/* In a chain of p islands, every p-th crossing lies on one closed curve. So the search looks for
 * periods whose returns stay together, starts Newton's method from the middle of each such cluster,
 * and takes an orbit for a centre if the returns go round it. A chain round an island looks like
 * one of that island's curves at first, so the search goes on with ever more crossings, until the
 * curve proves to be an ellipse or no period is left.
 *
 * The region's edge adds and drops crossings, so returns are matched by their times as well. */
#include "core/analysis/island-search.h"
#include "core/analysis/island.h"
#include "core/analysis/return-map.h"
#include "core/analysis/shooting.h"
#include "core/analysis/sort.h"
#include "core/methods/tangent.h"

enum {
    /* The crossings are examined each time that their number has doubled. */
    FIRST_LOOK = 160,
    USUAL_LAST_LOOK = 64 * FIRST_LOOK, /* two returns of the longest period */
    LAST_LOOK = 4 * USUAL_LAST_LOOK,
    CROSSINGS_PER_SLICE = 160,
    /* Up to this many, a tangent vector watches for chaos. */
    WATCHED_CROSSINGS = 8 * FIRST_LOOK,

    MAX_ORBITS = 24,
    MAX_CANDIDATES = 6,
    /* Orbits up to this period cost next to nothing to try. */
    SHORT_PERIOD = 32,
    /* Fewer returns cannot tell a curve from a chain of smaller islands. */
    ENOUGH_RETURNS = 16,

    OPEN_STRETCHES = 8,
    MAX_OPEN_PERIOD = 4, /* of a chain whose curves the edge cuts open */
    SINGLE_GUESSES = 3,
    OPEN_GUESSES = SINGLE_GUESSES + (MAX_OPEN_PERIOD - 1) * OPEN_STRETCHES,
};

_Static_assert(USUAL_LAST_LOOK > 2 * ORBIT_MAX_PERIOD + SHORT_PERIOD, "any period returns twice");

/* ln of a growth that no island's shear reaches. It only saves time, and is no verdict. */
static const double HOPELESS_GROWTH = 20;
/* A return's miss from the Jacobian's forecast, as a share of its step. */
static const double NEARLY_LINEAR = 0.2, LINEAR = 0.05;
static const double CENTRE_SHIFT = 1.5, SHIFT_PER_RADIUS = 8;
/* As shares of the region's height. */
static const double EDGE_WIDTH = 0.01, CLEAR_OF_EDGE = 0.05;
typedef struct {
    int period;
    double crowding;
    bool swings;
} Candidate;

struct IslandSearch {
    const Chart *chart;
    int required_period;
    enum {
        FOLLOWING,
        TRYING,
        TRYING_OPEN,
        FINISHED
    } stage;

    TangentRun run;
    PendulumCrossing *crossings; /* the start, then its crossings */
    int count, next_look;
    int base; /* the crossing whose returns are examined */

    PendulumPoint *returns; /* at the period last asked about */
    double *bearings;
    int return_count;
    double return_time;

    Candidate candidates[MAX_CANDIDATES];
    int candidate_count, tried;
    int spent; /* the periods tried in this look, summed */
    Island islands[MAX_ORBITS];
    int island_count;
    const Island *centre;
    bool unresolved;
};

static PendulumPoint point_at(const IslandSearch *search, int index)
{
    return (PendulumPoint){search->crossings[index].angle, search->crossings[index].momentum};
}

IslandSearch *island_search_new(const Chart *chart, PendulumPoint start, int period)
{
    IslandSearch *search = calloc(1, sizeof *search);
    if (!search)
        return NULL;
    *search = (IslandSearch){chart, period, .count = 1, .next_look = FIRST_LOOK};
    search->crossings = malloc(LAST_LOOK * sizeof *search->crossings);
    search->returns = malloc(LAST_LOOK * sizeof *search->returns);
    search->bearings = malloc(LAST_LOOK * sizeof *search->bearings);
    Motion *motion = motion_new_on_section(&chart->model, &(PendulumIntegrator){0},
                                           chart->region.energy, start, NULL);
    if (motion)
        search->run = tangent_run_default(motion, &(PendulumState){.theta1 = 1, .theta2 = 0.5}, 1);
    if (!search->crossings || !search->returns || !search->bearings || !motion) {
        island_search_free(search);
        return NULL;
    }
    search->crossings[0] = (PendulumCrossing){0, start.angle, start.momentum};
    return search;
}

void island_search_free(IslandSearch *search)
{
    if (!search)
        return;
    for (int i = 0; i < search->island_count; i++)
        orbit_free(search->islands[i].orbit);
    motion_free(search->run.run.data);
    free(search->crossings);
    free(search->returns);
    free(search->bearings);
    free(search);
}

/* Fails if the motion is chaotic, or stops crossing. */
static bool add_crossings(IslandSearch *search)
{
    MotionRun *run = &search->run.run;
    int wanted = search->next_look - search->count;
    run->crossings = search->crossings + search->count;
    run->capacity = wanted < CROSSINGS_PER_SLICE ? wanted : CROSSINGS_PER_SLICE;
    run->found = 0;
    run->steps = RETURN_MAX_STEPS * run->capacity;
    if (search->count < WATCHED_CROSSINGS)
        tangent_advance(&search->run, 1);
    else
        motion_advance(run, 1);
    search->count += (int)run->found;

    /* The angles alone, since rates have units. */
    const Tangent *tangent = &search->run.tangents[0];
    double angles = hypot(tangent->direction.theta1, tangent->direction.theta2);
    return run->outcome == PENDULUM_FOUND_ALL &&
           tangent->log_growth + log(angles) < HOPELESS_GROWTH;
}

static double clearance(const IslandSearch *search, int index)
{
    PendulumPoint point = point_at(search, index);
    double edge = pendulum_region_max_momentum(&search->chart->region, point.angle);
    return (edge - fabs(point.momentum)) / search->chart->height;
}

/* Near the edge, a crossing may be missing from the next return. */
static int choose_base(const IslandSearch *search)
{
    int base = 0;
    for (int k = 1; k < SHORT_PERIOD && clearance(search, base) < CLEAR_OF_EDGE; k++) {
        if (clearance(search, k) > clearance(search, base))
            base = k;
    }
    return base;
}

/* The crossing after `from` that is nearest to this time, found by walking from a guess. */
static int crossing_at_time(const IslandSearch *search, int from, int guess, double time)
{
    const PendulumCrossing *c = search->crossings;
    while (guess + 1 < search->count && c[guess + 1].time - time < time - c[guess].time)
        guess++;
    while (guess - 1 > from && time - c[guess - 1].time < c[guess].time - time)
        guess--;
    return guess;
}

/* Lists the base and its returns, and gives the radius of their cluster. Stops beyond `limit`. */
static double collect_returns(IslandSearch *search, int period, double duration, double limit)
{
    const Chart *chart = search->chart;
    PendulumPoint base = point_at(search, search->base);
    search->returns[0] = base;
    search->return_count = 1;
    double radius = 0;
    int at = search->base;
    while (at + period + 1 < search->count && radius <= limit) {
        int counted = at + period;
        int timed = crossing_at_time(search, at, counted, search->crossings[at].time + duration);
        double distance = chart_distance(chart, base, point_at(search, counted));
        double other =
            timed == counted ? distance : chart_distance(chart, base, point_at(search, timed));
        at = other < distance ? timed : counted;
        radius = fmax(radius, fmin(distance, other));
        search->returns[search->return_count++] = point_at(search, at);
    }
    search->return_time = (search->crossings[at].time - search->crossings[search->base].time) /
                          (search->return_count - 1);
    return radius;
}

static double first_return_time(const IslandSearch *search, int period)
{
    return search->crossings[search->base + period].time - search->crossings[search->base].time;
}

/* Leaves the island's returns in the search. */
static bool holds_returns(IslandSearch *search, const Island *island)
{
    const Orbit *orbit = island->orbit;
    collect_returns(search, orbit->period, orbit->duration, INFINITY);
    return fabs(orbit->trace) < 2 && search->return_count > 2 &&
           (search->required_period % orbit->period == 0) &&
           island_confines(island, search->returns, search->return_count, 1);
}

static bool is_centre(IslandSearch *search, const Island *island)
{
    return holds_returns(search, island) &&
           (island_nonlinearity(island, search->returns, search->return_count) <= NEARLY_LINEAR ||
            island_is_surrounded(island, search->returns, search->return_count, search->bearings));
}

/* Keeps the orbit that a guess leads to, unless it is known. */
static const Island *try_guess(IslandSearch *search, PendulumPoint guess, double duration,
                               int period, double max_shift)
{
    const Chart *chart = search->chart;
    Orbit *orbit = shooting_find_orbit(chart, guess, duration, period, max_shift);
    if (!orbit)
        return NULL;
    for (int i = 0; i < search->island_count; i++) {
        const Island *known = &search->islands[i];
        if (chart_distance(chart, known->orbit->points[0], orbit->points[0]) < 100 * ISLAND_NOISE) {
            orbit_free(orbit);
            return known;
        }
    }
    if (search->island_count == MAX_ORBITS) {
        orbit_free(orbit);
        return NULL;
    }
    search->islands[search->island_count] = island_of(chart, orbit);
    return &search->islands[search->island_count++];
}

/* The centroid of a crescent lies outside it, but the return nearest to that is near its centre. */
static void try_period(IslandSearch *search, int period)
{
    double radius = collect_returns(search, period, first_return_time(search, period), INFINITY);
    PendulumPoint guesses[2] = {island_centroid(search->returns, search->return_count, 1)};
    guesses[1] = search->returns[chart_nearest(search->chart, search->returns, search->return_count,
                                               guesses[0])];
    double duration = search->return_time;
    double max_shift =
        period > SHORT_PERIOD ? fmin(SHIFT_PER_RADIUS * radius + 1e-8, 0.2) : CENTRE_SHIFT;
    /* Few returns have no crescent. */
    for (int i = 0, count = search->return_count < ENOUGH_RETURNS / 2 ? 1 : 2; i < count; i++) {
        search->spent += period;
        const Island *island = try_guess(search, guesses[i], duration, period, max_shift);
        if (island && holds_returns(search, island))
            return;
    }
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
static bool returns_drift(const IslandSearch *search, bool swings, double size)
{
    const PendulumPoint *returns = search->returns;
    Offset first = chart_offset(search->chart, returns[0], returns[1]);
    double change =
        swings ? fmin(0.3, 0.02 * search->return_count) : fmin(1, 0.1 * search->return_count);
    change = fmin(change, 0.002 + 0.3 * size);
    for (int k = 2; k < search->return_count; k++) {
        Offset step = chart_offset(search->chart, returns[k - 1], returns[k]);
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
static void add_candidate(IslandSearch *search, Candidate candidate)
{
    int at = search->candidate_count;
    search->candidate_count += at < MAX_CANDIDATES;
    for (; at > 0 && search->candidates[at - 1].crowding > candidate.crowding; at--) {
        if (at < MAX_CANDIDATES)
            search->candidates[at] = search->candidates[at - 1];
    }
    if (at < MAX_CANDIDATES)
        search->candidates[at] = candidate;
}

/* The periods beyond the centre's whose returns stay together. A chain round the centre fills a
 * smaller disc than the centre's own returns do. */
static void list_candidates(IslandSearch *search)
{
    search->candidate_count = search->tried = 0;
    double *distances = malloc((size_t)search->count * sizeof *distances);
    if (!distances)
        return;
    for (int k = 0; k < search->count; k++)
        distances[k] =
            chart_distance(search->chart, point_at(search, search->base), point_at(search, k));
    sort_ascending(distances, (size_t)search->count);

    const Orbit *centre = search->centre ? search->centre->orbit : NULL;
    double outer = centre
                       ? 0.7 * collect_returns(search, centre->period, centre->duration, INFINITY)
                       : INFINITY;
    if (centre)
        island_find_bearings(search->centre, search->returns, search->return_count,
                             search->bearings);
    int bearing_count = search->return_count - 1;
    int usable = search->count - search->base - 2;
    for (int period = centre ? centre->period + 1 : 1;
         2 * period <= usable && outer > 10 * ISLAND_NOISE; period++) {
        if (search->required_period % period != 0)
            continue;
        int most = ISLAND_MAX_CROWDING * (usable / period + 1);
        double limit =
            fmin(outer, most < search->count ? distances[most] + ISLAND_NOISE : INFINITY);
        double radius = collect_returns(search, period, first_return_time(search, period), limit);
        if (radius > limit || search->return_count < 3)
            continue;
        double size = radius / distances[search->return_count];
        bool swings =
            !centre || bearings_swing(search->bearings, bearing_count,
                                      (int)lround(search->return_time / centre->duration));
        if (period > SHORT_PERIOD && !search->required_period &&
            returns_drift(search, swings, size))
            continue;
        int within = count_within(distances, search->count, radius);
        double crowding = radius < ISLAND_NOISE ? 1 : (double)within / search->return_count;
        if (period <= SHORT_PERIOD || swings || crowding < 2.5 || search->required_period)
            add_candidate(search, (Candidate){period, fmax(1, round(crowding)), swings});
    }
    free(distances);
}

static void choose_centre(IslandSearch *search)
{
    search->centre = NULL;
    for (int i = 0; i < search->island_count; i++) {
        const Island *island = &search->islands[i];
        if ((!search->centre || island->orbit->duration > search->centre->orbit->duration) &&
            is_centre(search, island))
            search->centre = island;
    }
}

/* Whether an orbit inside the centre's island has held the returns so far, but not yet for a whole
 * turn. */
static bool has_open_question(IslandSearch *search)
{
    for (int i = 0; i < search->island_count; i++) {
        const Island *island = &search->islands[i];
        if ((!search->centre || island->orbit->period > search->centre->orbit->period) &&
            holds_returns(search, island) && island->orbit->period > SHORT_PERIOD)
            return true;
    }
    return false;
}

/* Whether a period longer than the centre's has a cluster to itself, and did not give a centre. */
static bool has_unexplained_cluster(IslandSearch *search)
{
    for (int i = 0; i < search->candidate_count; i++) {
        const Candidate *candidate = &search->candidates[i];
        if (candidate->period > search->centre->orbit->period && candidate->swings &&
            candidate->crowding <= 1 && (search->count - search->base) / candidate->period >= 4)
            return true;
    }
    return false;
}

static bool meets_edge(const IslandSearch *search)
{
    for (int k = 0; k < search->count; k++) {
        if (clearance(search, k) <= EDGE_WIDTH)
            return true;
    }
    return false;
}

/* Decides, once a look's candidates have been tried, whether more crossings could say more. */
static void conclude_look(IslandSearch *search)
{
    bool question = has_open_question(search), cluster = false, settled = false;
    if (search->centre) {
        cluster = has_unexplained_cluster(search);
        holds_returns(search, search->centre);
        bool ellipse =
            island_nonlinearity(search->centre, search->returns, search->return_count) <= LINEAR;
        question |= !ellipse && search->return_count < ENOUGH_RETURNS && !search->required_period;
        settled = (ellipse && !cluster && !question) ||
                  search->centre->orbit->period == search->required_period;
    }
    search->unresolved = search->centre && !settled && (question || cluster);

    int last = question ? LAST_LOOK : USUAL_LAST_LOOK;
    if (search->required_period)
        last = fmin(last, fmax(WATCHED_CROSSINGS, 2 * ENOUGH_RETURNS * search->required_period));
    if (!settled && search->next_look < last) {
        search->next_look *= 2;
        search->stage = FOLLOWING;
    } else {
        search->tried = 0;
        search->stage = !search->centre && meets_edge(search) ? TRYING_OPEN : FINISHED;
    }
}

/* The highest point of a curve that starts in the upper half, or else the lowest. */
static PendulumPoint curve_tip(const IslandSearch *search)
{
    PendulumPoint tip = point_at(search, 0);
    double side = tip.momentum > 0 ? 1 : -1;
    for (int k = 1; k < search->count; k++) {
        if (side * search->crossings[k].momentum > side * tip.momentum)
            tip = point_at(search, k);
    }
    return tip;
}

/* Nearer is better, and so is a shorter period. */
static double open_cost(const IslandSearch *search, const Orbit *orbit)
{
    PendulumPoint start = point_at(search, 0);
    int nearest = chart_nearest(search->chart, orbit->points, orbit->period, start);
    return orbit->period * chart_distance(search->chart, start, orbit->points[nearest]);
}

/* The region's edge cuts the outer curves of a large island open, or bends them into crescents. So
 * a regular curve that meets the edge and surrounds nothing goes to the centre that it leads to. */
static void try_open_guess(IslandSearch *search, int index)
{
    PendulumPoint guess;
    double duration;
    int period = 1;
    if (index < SINGLE_GUESSES) {
        collect_returns(search, 1, first_return_time(search, 1), INFINITY);
        PendulumPoint tip = curve_tip(search);
        guess = (PendulumPoint[]){island_centroid(search->returns, search->return_count, 1),
                                  tip,
                                  {0, tip.momentum}}[index];
        Passage passage;
        if (!return_map(search->chart, &guess, 1, &passage))
            return;
        duration = passage.duration;
    } else {
        /* Not every stretch of the curve follows the chain. */
        int first = (index - SINGLE_GUESSES) % OPEN_STRETCHES;
        period = 2 + (index - SINGLE_GUESSES) / OPEN_STRETCHES;
        guess = point_at(search, first);
        duration = search->crossings[first + period].time - search->crossings[first].time;
    }

    const Island *island = try_guess(search, guess, duration, period, CENTRE_SHIFT);
    if (!island || !(fabs(island->orbit->trace) < 2) ||
        search->required_period % island->orbit->period != 0)
        return;
    collect_returns(search, island->orbit->period, island->orbit->duration, INFINITY);
    for (int k = 0; k < search->return_count; k++) {
        if (island_is_opposite(island, search->returns[k]))
            return;
    }
    if (!search->centre ||
        open_cost(search, island->orbit) < open_cost(search, search->centre->orbit))
        search->centre = island;
}

static void follow(IslandSearch *search)
{
    if (!add_crossings(search)) {
        search->centre = NULL;
        search->unresolved = false;
        search->stage = FINISHED;
    } else if (search->count == search->next_look) {
        search->spent = 0;
        search->base = choose_base(search);
        choose_centre(search);
        list_candidates(search);
        search->stage = TRYING;
    }
}

/* The long periods of one look may together cost about what its crossings did. */
static void try_next_candidate(IslandSearch *search)
{
    if (search->tried == search->candidate_count ||
        search->spent > search->count / 8 + 2 * SHORT_PERIOD) {
        conclude_look(search);
        return;
    }
    int period = search->candidates[search->tried++].period;
    const Island *before = search->centre;
    if (period > ORBIT_MAX_PERIOD)
        return;
    try_period(search, period);
    choose_centre(search);
    if (search->centre != before)
        list_candidates(search);
}

bool island_search_work(IslandSearch *search)
{
    if (search->stage == FOLLOWING) {
        follow(search);
    } else if (search->stage == TRYING) {
        try_next_candidate(search);
    } else if (search->stage == TRYING_OPEN) {
        try_open_guess(search, search->tried++);
        search->stage = search->tried < OPEN_GUESSES ? TRYING_OPEN : FINISHED;
    }
    return search->stage != FINISHED;
}

double island_search_progress(const IslandSearch *search)
{
    return search->stage == FINISHED ? 1 : search->count / (search->count + USUAL_LAST_LOOK / 4.0);
}

const Orbit *island_search_centre(const IslandSearch *search)
{
    return search->centre ? search->centre->orbit : NULL;
}

bool island_search_is_unresolved(const IslandSearch *search)
{
    return search->unresolved;
}

const Orbit *island_search_orbit(const IslandSearch *search, int index)
{
    return index < search->island_count ? search->islands[index].orbit : NULL;
}
