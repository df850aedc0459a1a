/* In a chain of p islands, every p-th crossing lies on one closed curve. So the search looks for
 * periods whose returns stay together, starts Newton's method from the middle of each such cluster,
 * and takes an orbit for a centre if the returns go round it. A chain round an island looks like
 * one of that island's curves at first, so the search goes on with ever more crossings, until the
 * curve proves to be an ellipse or no period is left. */
#include "core/analysis/island-search.h"
#include "core/analysis/return-map.h"
#include "core/analysis/returns.h"
#include "core/analysis/shooting.h"
#include "core/methods/tangent.h"

#include <stdlib.h>

enum {
    /* The crossings are examined each time that their number has doubled. */
    FIRST_LOOK = 160,
    USUAL_LAST_LOOK = 64 * FIRST_LOOK, /* two returns of the longest period */
    LAST_LOOK = 4 * USUAL_LAST_LOOK,
    CROSSINGS_PER_SLICE = 160,
    /* Up to this many, a tangent vector watches for chaos. */
    WATCHED_CROSSINGS = 8 * FIRST_LOOK,

    MAX_ORBITS = 24,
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
    Returns returns;
    int next_look; /* crossings */

    Candidates candidates;
    int tried;
    int spent; /* the periods tried in this look, summed */
    Island islands[MAX_ORBITS];
    int island_count;
    const Island *centre;
    bool unresolved;
};

IslandSearch *island_search_new(const Chart *chart, PendulumPoint start, int period)
{
    IslandSearch *search = calloc(1, sizeof *search);
    if (!search)
        return NULL;
    *search = (IslandSearch){chart, period, .next_look = FIRST_LOOK};
    Motion *motion = motion_new_on_section(&chart->model, &(PendulumIntegrator){0},
                                           chart->region.energy, start, NULL);
    if (motion)
        search->run = tangent_run_default(motion, &(PendulumState){.theta1 = 1, .theta2 = 0.5}, 1);
    if (!motion || !returns_init(&search->returns, chart, start, LAST_LOOK)) {
        island_search_free(search);
        return NULL;
    }
    return search;
}

void island_search_free(IslandSearch *search)
{
    if (!search)
        return;
    for (int i = 0; i < search->island_count; i++)
        orbit_free(search->islands[i].orbit);
    motion_free(search->run.run.data);
    returns_clear(&search->returns);
    free(search);
}

/* Fails if the motion is chaotic, or stops crossing. */
static bool add_crossings(IslandSearch *search)
{
    Returns *returns = &search->returns;
    MotionRun *run = &search->run.run;
    int wanted = search->next_look - returns->crossing_count;
    run->crossings = returns->crossings + returns->crossing_count;
    run->capacity = wanted < CROSSINGS_PER_SLICE ? wanted : CROSSINGS_PER_SLICE;
    run->found = 0;
    run->steps = RETURN_MAX_STEPS * run->capacity;
    if (returns->crossing_count < WATCHED_CROSSINGS)
        tangent_advance(&search->run, 1);
    else
        motion_advance(run, 1);
    returns->crossing_count += (int)run->found;

    /* The angles alone, since rates have units. */
    const Tangent *tangent = &search->run.tangents[0];
    double angles = hypot(tangent->direction.theta1, tangent->direction.theta2);
    return run->outcome == PENDULUM_FOUND_ALL &&
           tangent->log_growth + log(angles) < HOPELESS_GROWTH;
}

/* Leaves the island's returns in the search. */
static bool holds_returns(IslandSearch *search, const Island *island)
{
    Returns *returns = &search->returns;
    const Orbit *orbit = island->orbit;
    returns_collect(returns, orbit->period, orbit->duration, INFINITY);
    return fabs(orbit->trace) < 2 && returns->count > 2 &&
           (search->required_period % orbit->period == 0) &&
           island_confines(island, returns->points, returns->count, 1);
}

static bool is_centre(IslandSearch *search, const Island *island)
{
    Returns *returns = &search->returns;
    return holds_returns(search, island) &&
           (island_nonlinearity(island, returns->points, returns->count) <= NEARLY_LINEAR ||
            island_is_surrounded(island, returns->points, returns->count, returns->bearings));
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
    Returns *returns = &search->returns;
    double radius = returns_collect(returns, period, 0, INFINITY);
    PendulumPoint guesses[2] = {island_centroid(returns->points, returns->count, 1)};
    guesses[1] =
        returns->points[chart_nearest(search->chart, returns->points, returns->count, guesses[0])];
    double duration = returns->duration;
    double max_shift =
        period > SHORT_PERIOD ? fmin(SHIFT_PER_RADIUS * radius + 1e-8, 0.2) : CENTRE_SHIFT;
    /* Few returns have no crescent. */
    for (int i = 0, count = returns->count < ENOUGH_RETURNS / 2 ? 1 : 2; i < count; i++) {
        search->spent += period;
        const Island *island = try_guess(search, guesses[i], duration, period, max_shift);
        if (island && holds_returns(search, island))
            return;
    }
}

static void list_candidates(IslandSearch *search)
{
    search->candidates =
        returns_find_candidates(&search->returns, search->centre, search->required_period);
    search->tried = 0;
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
    for (int i = 0; i < search->candidates.count; i++) {
        const Candidate *candidate = &search->candidates.items[i];
        if (candidate->period > search->centre->orbit->period && candidate->swings &&
            candidate->crowding <= 1 &&
            (search->returns.crossing_count - search->returns.base) / candidate->period >= 4)
            return true;
    }
    return false;
}

/* Decides, once a look's candidates have been tried, whether more crossings could say more. */
static void conclude_look(IslandSearch *search)
{
    Returns *returns = &search->returns;
    bool question = has_open_question(search), cluster = false, settled = false;
    if (search->centre) {
        cluster = has_unexplained_cluster(search);
        holds_returns(search, search->centre);
        bool ellipse =
            island_nonlinearity(search->centre, returns->points, returns->count) <= LINEAR;
        question |= !ellipse && returns->count < ENOUGH_RETURNS && !search->required_period;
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
        search->stage = !search->centre && returns_meet_edge(returns) ? TRYING_OPEN : FINISHED;
    }
}

/* The highest point of a curve that starts in the upper half, or else the lowest. */
static PendulumPoint curve_tip(const IslandSearch *search)
{
    const Returns *returns = &search->returns;
    PendulumPoint tip = returns_crossing(returns, 0);
    double side = tip.momentum > 0 ? 1 : -1;
    for (int k = 1; k < returns->crossing_count; k++) {
        if (side * returns->crossings[k].momentum > side * tip.momentum)
            tip = returns_crossing(returns, k);
    }
    return tip;
}

/* Nearer is better, and so is a shorter period. */
static double open_cost(const IslandSearch *search, const Orbit *orbit)
{
    PendulumPoint start = returns_crossing(&search->returns, 0);
    int nearest = chart_nearest(search->chart, orbit->points, orbit->period, start);
    return orbit->period * chart_distance(search->chart, start, orbit->points[nearest]);
}

/* The region's edge cuts the outer curves of a large island open, or bends them into crescents. So
 * a regular curve that meets the edge and surrounds nothing goes to the centre that it leads to. */
static void try_open_guess(IslandSearch *search, int index)
{
    Returns *returns = &search->returns;
    PendulumPoint guess;
    double duration;
    int period = 1;
    if (index < SINGLE_GUESSES) {
        returns_collect(returns, 1, 0, INFINITY);
        PendulumPoint tip = curve_tip(search);
        guess = (PendulumPoint[]){
            island_centroid(returns->points, returns->count, 1), tip, {0, tip.momentum}}[index];
        Passage passage;
        if (!return_map(search->chart, &guess, 1, &passage))
            return;
        duration = passage.duration;
    } else {
        /* Not every stretch of the curve follows the chain. */
        int first = (index - SINGLE_GUESSES) % OPEN_STRETCHES;
        period = 2 + (index - SINGLE_GUESSES) / OPEN_STRETCHES;
        guess = returns_crossing(returns, first);
        duration = returns->crossings[first + period].time - returns->crossings[first].time;
    }

    const Island *island = try_guess(search, guess, duration, period, CENTRE_SHIFT);
    if (!island || !(fabs(island->orbit->trace) < 2) ||
        search->required_period % island->orbit->period != 0)
        return;
    returns_collect(returns, island->orbit->period, island->orbit->duration, INFINITY);
    for (int k = 0; k < returns->count; k++) {
        if (island_is_opposite(island, returns->points[k]))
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
    } else if (search->returns.crossing_count == search->next_look) {
        search->spent = 0;
        returns_choose_base(&search->returns);
        choose_centre(search);
        list_candidates(search);
        search->stage = TRYING;
    }
}

/* The long periods of one look may together cost about what its crossings did. */
static void try_next_candidate(IslandSearch *search)
{
    if (search->tried == search->candidates.count ||
        search->spent > search->returns.crossing_count / 8 + 2 * SHORT_PERIOD) {
        conclude_look(search);
        return;
    }
    int period = search->candidates.items[search->tried++].period;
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
    return search->stage == FINISHED ? 1
                                     : search->returns.crossing_count /
                                           (search->returns.crossing_count + USUAL_LAST_LOOK / 4.0);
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
