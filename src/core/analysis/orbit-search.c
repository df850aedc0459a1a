/* First looks for the centre of the query's island. Then follows probes from around the query, and
 * starts Newton's method wherever one of them nearly closes. */
#include "core/analysis/island.h"
#include "core/analysis/return-map.h"
#include "core/analysis/shooting.h"
#include "core/model/error.h"

#include <stdlib.h>

enum {
    PROBES = 32,
    TRIES_PER_PERIOD = 3,
    TRIES_OF_ASKED_PERIOD = 8,
    /* Nearly integrable motion nearly closes at many periods, mostly in vain. */
    MAX_UNASKED_POINTS = 128,
};

static const double DEFAULT_REACH = 0.02;
/* A chaotic sea is dense with ever more unstable orbits, which nobody means by pointing at it. */
static const double MAX_UNASKED_TRACE = 500;
/* An orbit displaces the island's centre only if it is this much nearer. */
static const double MUCH_NEARER = 0.2;
static const double GOLDEN_ANGLE = 2.399963229728653;

typedef struct {
    PendulumPoint crossings[ORBIT_MAX_PERIOD + 1];
    Matrix jacobian; /* of the crossings so far */
    int tried_period;
    bool lost;
} Probe;

struct OrbitSearch {
    Chart chart;
    OrbitQuery query;

    IslandSearch island;
    bool island_done;
    Probe probes[PROBES];
    int period;     /* how far the probes have come */
    int tries_left; /* at that period */
    int tried_points;

    bool found;
    Orbit best;
};

static int last_period(const OrbitSearch *search)
{
    return search->query.period ? search->query.period : ORBIT_MAX_PERIOD;
}

/* On a spiral from the query itself out to the reach, closest together at the start. */
static void place_probes(OrbitSearch *search)
{
    for (int i = 0; i < PROBES; i++) {
        Offset direction = {cos(i * GOLDEN_ANGLE), sin(i * GOLDEN_ANGLE)};
        double radius = search->query.reach * pow((double)i / PROBES, 2);
        search->probes[i] = (Probe){
            .crossings = {chart_move(&search->chart, search->query.near, direction, radius)},
            .jacobian = MATRIX_IDENTITY,
        };
    }
}

OrbitSearch *orbit_search_new(const Model *model, const OrbitQuery *query, PendulumError *error)
{
    Chart chart;
    PendulumState state;
    if (!chart_init(&chart, model, query->energy, error) ||
        !model_section_state(model, query->energy, query->near, &state, error) ||
        (query->period != 0 && !orbit_check_period(query->period, error)))
        return NULL;
    if (!(query->reach >= 0 && isfinite(query->reach))) {
        set_error(error, "the reach is %g, but must be greater than 0", query->reach);
        return NULL;
    }
    OrbitSearch *search = calloc(1, sizeof *search);
    if (!search) {
        set_error(error, "out of memory");
        return NULL;
    }

    search->chart = chart;
    search->query = *query;
    search->query.near.angle = pendulum_wrap_angle(query->near.angle);
    search->query.reach = query->reach > 0 ? fmin(query->reach, 1) : DEFAULT_REACH;
    island_search_init(&search->island, &search->chart, search->query.near, query->period);
    place_probes(search);
    return search;
}

void orbit_search_free(OrbitSearch *search)
{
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
    if (!search->found)
        return reach;
    int asked = search->query.period;
    if (asked && (period == asked) != (search->best.period == asked))
        return period == asked ? reach : 0;

    double distance = distance_to(search, search->best.points[0]);
    double ratio = (double)search->best.period / period;
    if (search->island.found)
        return fmin(MUCH_NEARER * distance, reach) * fmin(ratio * ratio, 1);
    return fmin(distance * ratio * ratio, reach);
}

static bool start_at_nearest_point(const OrbitSearch *search, Orbit *orbit)
{
    int first = 0;
    for (int k = 1; k < orbit->period; k++) {
        if (distance_to(search, orbit->points[k]) < distance_to(search, orbit->points[first]))
            first = k;
    }
    if (first == 0)
        return true;
    Orbit turned = {.period = orbit->period};
    for (int k = 0; k < orbit->period; k++)
        turned.points[k] = orbit->points[(first + k) % orbit->period];
    *orbit = turned;
    return shooting_converge(&search->chart, orbit, search->query.reach);
}

static bool is_plausible(const OrbitSearch *search, double trace)
{
    return search->query.period || fabs(trace) <= MAX_UNASKED_TRACE;
}

static void try_probe(OrbitSearch *search, const Probe *probe)
{
    Orbit orbit = {.period = search->period};
    for (int k = 0; k < orbit.period; k++)
        orbit.points[k] = probe->crossings[k];
    if (shooting_converge(&search->chart, &orbit, 3 * search->query.reach) &&
        start_at_nearest_point(search, &orbit) && is_plausible(search, orbit.trace) &&
        distance_to(search, orbit.points[0]) < winning_distance(search, orbit.period)) {
        search->best = orbit;
        search->found = true;
    }
}

/* The length of the probe's first Newton move, or infinity if that promises no better result. */
static double probe_miss(const OrbitSearch *search, const Probe *probe)
{
    if (probe->lost || probe->tried_period == search->period ||
        !is_plausible(search, probe->jacobian.a + probe->jacobian.d))
        return INFINITY;
    Offset gap =
        chart_offset(&search->chart, probe->crossings[0], probe->crossings[search->period]);
    Offset move = matrix_fixed_point(probe->jacobian, gap);
    double distance = distance_to(search, chart_move(&search->chart, probe->crossings[0], move, 1));
    return distance < 2 * winning_distance(search, search->period) ? offset_length(move) : INFINITY;
}

static void try_best_probe(OrbitSearch *search)
{
    Probe *best = NULL;
    double least = INFINITY;
    for (int i = 0; i < PROBES; i++) {
        double miss = probe_miss(search, &search->probes[i]);
        if (miss < least) {
            least = miss;
            best = &search->probes[i];
        }
    }
    search->tries_left = best ? search->tries_left - 1 : 0;
    if (best) {
        best->tried_period = search->period;
        search->tried_points += search->period;
        try_probe(search, best);
    }
}

static int tries_allowed(const OrbitSearch *search)
{
    if (search->query.period)
        return search->query.period % search->period == 0 ? TRIES_OF_ASKED_PERIOD : 0;
    return search->tried_points < MAX_UNASKED_POINTS ? TRIES_PER_PERIOD : 0;
}

static bool is_finished(const OrbitSearch *search)
{
    return search->period == last_period(search) && search->tries_left == 0;
}

static void advance_probes(OrbitSearch *search)
{
    Probe *active[PROBES];
    PendulumPoint points[PROBES] = {0};
    size_t count = 0;
    for (int i = 0; i < PROBES; i++) {
        if (!search->probes[i].lost) {
            active[count] = &search->probes[i];
            points[count++] = search->probes[i].crossings[search->period];
        }
    }

    Passage passages[PROBES];
    return_map(&search->chart, points, count, passages);
    search->period++;
    for (size_t i = 0; i < count; i++) {
        active[i]->lost = !passages[i].returned;
        if (passages[i].returned) {
            active[i]->crossings[search->period] = passages[i].image;
            active[i]->jacobian = matrix_product(passages[i].jacobian, active[i]->jacobian);
        }
    }
}

bool orbit_search_work(OrbitSearch *search)
{
    if (!search->island_done) {
        search->island_done = !island_search_work(&search->island);
        if (search->island_done && search->island.found) {
            search->best = search->island.centre;
            search->found = start_at_nearest_point(search, &search->best);
        }
    } else if (search->tries_left > 0) {
        try_best_probe(search);
    } else if (search->period < last_period(search)) {
        advance_probes(search);
        search->tries_left = tries_allowed(search);
    }
    return !is_finished(search);
}

double orbit_search_progress(const OrbitSearch *search)
{
    double island = search->island_done ? 1 : (double)search->island.count / ISLAND_MAX_CROSSINGS;
    return is_finished(search) ? 1 : (island + search->period / (last_period(search) + 1.0)) / 2;
}

const Orbit *orbit_search_result(const OrbitSearch *search)
{
    return search->found ? &search->best : NULL;
}
