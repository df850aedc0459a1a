/* First looks for the centre of the query's island. Then follows probes from around the query, and
 * starts Newton's method wherever one of them nearly closes. */
#include "core/analysis/orbit-search.h"
#include "core/analysis/island-search.h"
#include "core/analysis/island.h"
#include "core/analysis/return-map.h"
#include "core/analysis/shooting.h"
#include "core/model/error.h"

#include <stdlib.h>

enum {
    PROBES = 32,
    /* How far the probes go unasked. A longer period that is asked for gets fewer of them. */
    PROBED_PERIOD = 32,
    LONG_PROBES = 8,
    TRIES_PER_PERIOD = 3,
    TRIES_OF_ASKED_PERIOD = 8,
    /* Nearly integrable motion nearly closes at many periods, mostly in vain. */
    MAX_UNASKED_POINTS = 128,
};

static const double DEFAULT_REACH = 0.02;
/* A chaotic sea is dense with ever more unstable orbits, which nobody means by pointing at it. */
static const double MAX_UNASKED_TRACE = 500, EXACT_HIT = 1e-7;
/* An orbit displaces the island's centre only if it is this much nearer. */
static const double MUCH_NEARER = 0.2;
/* Newton's method may stray by this many reaches, in the energy surface's larger scale. */
static const double SHIFT_PER_REACH = 20;
static const double GOLDEN_ANGLE = 2.399963229728653;

typedef struct {
    PendulumPoint start, now;
    double time;
    Matrix jacobian; /* from the start to now */
    int tried_period;
    bool lost;
} Probe;

struct OrbitSearch {
    Chart chart;
    OrbitQuery query;

    IslandSearch *island; /* NULL once it is done */
    bool in_island;
    Probe probes[PROBES];
    int probe_count;
    int period;     /* how far the probes have come */
    int tries_left; /* at that period */
    int tried_points;

    Orbit *best;
    bool best_is_parent;
    bool finished;
};

static int last_period(const OrbitSearch *search)
{
    return search->query.period ? search->query.period : PROBED_PERIOD;
}

/* On a spiral from the query itself out to the reach, closest together at the start. */
static void place_probes(OrbitSearch *search)
{
    search->probe_count = last_period(search) > 8 * PROBED_PERIOD ? LONG_PROBES : PROBES;
    for (int i = 0; i < search->probe_count; i++) {
        Offset direction = {cos(i * GOLDEN_ANGLE), sin(i * GOLDEN_ANGLE)};
        double radius = search->query.reach * pow((double)i / PROBES, 2);
        PendulumPoint start = chart_move(&search->chart, search->query.near, direction, radius);
        search->probes[i] = (Probe){start, start, .jacobian = MATRIX_IDENTITY};
    }
}

bool orbit_query_check(const Model *model, const OrbitQuery *query, PendulumError *error)
{
    Chart chart;
    PendulumState state;
    return chart_init(&chart, model, query->energy, error) &&
           model_section_state(model, query->energy, query->near, &state, error) &&
           (query->period == 0 || orbit_check_period(query->period, error)) &&
           ((query->reach >= 0 && isfinite(query->reach)) ||
            set_error(error, "the reach is %g, but must be greater than 0", query->reach));
}

OrbitSearch *orbit_search_new(const Model *model, const OrbitQuery *query, PendulumError *error)
{
    if (!orbit_query_check(model, query, error))
        return NULL;
    OrbitSearch *search = calloc(1, sizeof *search);
    if (search) {
        chart_init(&search->chart, model, query->energy, NULL);
        search->query = *query;
        search->query.near.angle = pendulum_wrap_angle(query->near.angle);
        search->query.reach = query->reach > 0 ? fmin(query->reach, 1) : DEFAULT_REACH;
        search->island = island_search_new(&search->chart, search->query.near, query->period);
    }
    if (!search || !search->island) {
        orbit_search_free(search);
        set_error(error, "out of memory");
        return NULL;
    }
    place_probes(search);
    return search;
}

void orbit_search_free(OrbitSearch *search)
{
    if (!search)
        return;
    island_search_free(search->island);
    orbit_free(search->best);
    free(search);
}

static double distance_to(const OrbitSearch *search, PendulumPoint point)
{
    return chart_distance(&search->chart, search->query.near, point);
}

/* How near an orbit of this period must be to become the result. Orbits get denser with the square
 * of their period, so a longer one must be nearer by that much. */
static double winning_distance(const OrbitSearch *search, int period)
{
    double reach = search->query.reach;
    const Orbit *best = search->best;
    if (!best)
        return reach;
    int asked = search->query.period;
    if (asked && (period == asked) != (best->period == asked))
        return period == asked ? reach : 0;

    double distance = distance_to(search, best->points[0]);
    double ratio = (double)best->period / period;
    if (search->in_island)
        return fmin(MUCH_NEARER * distance, reach) * fmin(ratio * ratio, 1);
    return fmin(distance * ratio * ratio, reach);
}

static Orbit *copy_from_nearest_point(const OrbitSearch *search, const Orbit *orbit)
{
    Orbit *copy = orbit_copy(orbit);
    if (copy)
        orbit_start_at(
            copy, chart_nearest(&search->chart, copy->points, copy->period, search->query.near));
    return copy;
}

static bool is_plausible(const OrbitSearch *search, double trace, double distance)
{
    return search->query.period || fabs(trace) <= MAX_UNASKED_TRACE || distance < EXACT_HIT;
}

static void consider(OrbitSearch *search, const Orbit *orbit)
{
    Orbit *rival = copy_from_nearest_point(search, orbit);
    double distance = rival ? distance_to(search, rival->points[0]) : INFINITY;
    if (rival && !(search->query.unstable && orbit_is_stable(rival)) &&
        is_plausible(search, rival->trace, distance) &&
        distance < winning_distance(search, rival->period)) {
        orbit_free(search->best);
        search->best = rival;
        search->best_is_parent = false;
    } else {
        orbit_free(rival);
    }
}

static void leave_island(OrbitSearch *search)
{
    const Orbit *orbit = search->query.unstable ? NULL : island_search_centre(search->island);
    search->best = orbit ? copy_from_nearest_point(search, orbit) : NULL;
    search->in_island = search->best != NULL;
    search->best_is_parent = search->in_island && island_search_is_unresolved(search->island);
    for (int i = 0; (orbit = island_search_orbit(search->island, i)); i++) {
        if (search->query.period % orbit->period == 0)
            consider(search, orbit);
    }
    island_search_free(search->island);
    search->island = NULL;

    /* No probe improves on a long orbit of the period that was asked for. */
    if (search->in_island && search->best->period == search->query.period &&
        search->query.period > PROBED_PERIOD)
        search->period = search->query.period;
}

/* The length of the probe's first Newton move, or infinity if that promises no better result. */
static double probe_miss(const OrbitSearch *search, const Probe *probe)
{
    if (probe->lost || probe->tried_period == search->period)
        return INFINITY;
    Offset gap = chart_offset(&search->chart, probe->start, probe->now);
    Offset move = matrix_fixed_point(probe->jacobian, gap);
    double distance = distance_to(search, chart_move(&search->chart, probe->start, move, 1));
    /* Where the trace is 2, as without gravity, the move is noise and only the gap tells. */
    double trace = probe->jacobian.a + probe->jacobian.d;
    if (fabs(trace - 2) < 1e-6) {
        move = gap;
        distance = distance_to(search, probe->start) + offset_length(gap);
    }
    bool promising = distance < 2 * winning_distance(search, search->period) &&
                     is_plausible(search, trace, fmax(distance, offset_length(gap) / 1e4));
    return promising ? offset_length(move) : INFINITY;
}

static void try_best_probe(OrbitSearch *search)
{
    Probe *best = NULL;
    double least = INFINITY;
    for (int i = 0; i < search->probe_count; i++) {
        double miss = probe_miss(search, &search->probes[i]);
        if (miss < least) {
            least = miss;
            best = &search->probes[i];
        }
    }
    search->tries_left = best ? search->tries_left - 1 : 0;
    if (!best)
        return;
    best->tried_period = search->period;
    search->tried_points += search->period;
    Orbit *orbit = shooting_find_orbit(&search->chart, best->start, best->time, search->period,
                                       SHIFT_PER_REACH * search->query.reach);
    if (orbit && search->query.period % orbit->period == 0)
        consider(search, orbit);
    orbit_free(orbit);
}

static int tries_allowed(const OrbitSearch *search)
{
    if (search->query.period % search->period != 0)
        return 0;
    if (search->query.period && search->period <= PROBED_PERIOD)
        return TRIES_OF_ASKED_PERIOD;
    return search->query.period || search->tried_points < MAX_UNASKED_POINTS ? TRIES_PER_PERIOD : 0;
}

static void advance_probes(OrbitSearch *search)
{
    Probe *active[PROBES];
    PendulumPoint points[PROBES] = {0};
    size_t count = 0;
    for (int i = 0; i < search->probe_count; i++) {
        if (!search->probes[i].lost) {
            active[count] = &search->probes[i];
            points[count++] = search->probes[i].now;
        }
    }

    Passage passages[PROBES];
    return_map(&search->chart, points, count, passages);
    search->period++;
    for (size_t i = 0; i < count; i++) {
        Probe *probe = active[i];
        probe->now = passages[i].image;
        probe->time += passages[i].duration;
        probe->jacobian = matrix_product(passages[i].jacobian, probe->jacobian);
        /* Rounding alone would move it across the map. */
        probe->lost = !passages[i].returned || matrix_norm(probe->jacobian) > 1e15;
    }
}

bool orbit_search_work(OrbitSearch *search)
{
    if (search->island) {
        if (!island_search_work(search->island))
            leave_island(search);
    } else if (search->tries_left > 0) {
        try_best_probe(search);
    } else if (search->period < last_period(search)) {
        advance_probes(search);
        search->tries_left = tries_allowed(search);
    } else if (!search->finished) {
        if (search->best)
            island_find_ancestors(&search->chart, search->best);
        search->finished = true;
    }
    return !search->finished;
}

double orbit_search_progress(const OrbitSearch *search)
{
    double island = search->island ? island_search_progress(search->island) : 1;
    return search->finished ? 1 : 0.8 * island + 0.2 * search->period / (last_period(search) + 1.0);
}

const Orbit *orbit_search_result(const OrbitSearch *search)
{
    return search->best;
}

bool orbit_search_found_parent(const OrbitSearch *search)
{
    return search->best_is_parent;
}
