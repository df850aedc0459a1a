/* In a chain of p islands, every p-th crossing lies on one closed curve. So the crossings are split
 * into clusters, Newton's method starts from their centroids, and the orbit that it finds is the
 * centre if the first cluster goes round it. A curve that is not yet closed also looks like
 * clusters, so the divisors of their number are tried too, and then more crossings. */
#include "core/analysis/island.h"
#include "core/analysis/return-map.h"
#include "core/analysis/shooting.h"
#include "core/analysis/sort.h"

enum {
    FIRST_LOOK = 128,
    CROSSINGS_PER_SLICE = 32,
    /* Neighbours are sought for this many crossings. */
    CLUSTER_PROBES = 48,
    OPEN_STRETCHES = 8,
    MAX_OPEN_PERIOD = 4, /* of a chain whose curves the edge cuts open */
    SINGLE_GUESSES = 3,
    OPEN_GUESSES = SINGLE_GUESSES + (MAX_OPEN_PERIOD - 1) * OPEN_STRETCHES,
};

/* Regular motion stretches an offset in proportion to the crossings, by less than this for each. */
static const double MAX_SHEAR = 200;
/* The widest opening, seen from the centre, in a curve that counts as closed. */
static const double MAX_OPENING = 0.7 * M_PI;
static const double MAX_NONLINEARITY = 0.2;
static const double CENTRE_LEASH = 0.5, EDGE_WIDTH = 0.01;
/* So near to the centre, the curve is rounding noise. */
static const double ON_CENTRE = 1e-9;

void island_search_init(IslandSearch *search, const Chart *chart, PendulumPoint start, int period)
{
    *search = (IslandSearch){.chart = chart,
                             .required_period = period,
                             .crossings = {start},
                             .count = 1,
                             .next_look = FIRST_LOOK,
                             .growth = MATRIX_IDENTITY};
}

/* Fails if the motion is chaotic, or stops crossing. */
static bool extend_curve(IslandSearch *search)
{
    for (int i = 0; i < CROSSINGS_PER_SLICE && search->count < search->next_look; i++) {
        Passage passage;
        if (!return_map(search->chart, &search->crossings[search->count - 1], 1, &passage))
            return false;
        search->crossings[search->count++] = passage.image;
        search->growth = matrix_product(passage.jacobian, search->growth);
    }
    return matrix_norm(search->growth) < MAX_SHEAR * search->count;
}

static int common_divisor(int a, int b)
{
    while (b != 0) {
        int rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

/* Neighbours on the map share a cluster, so they are a multiple of its period apart. */
static int count_clusters(const IslandSearch *search)
{
    int clusters = 0;
    for (int probe = 0; probe < CLUSTER_PROBES; probe++) {
        int from = probe * (search->count - 1) / (CLUSTER_PROBES - 1);
        int nearest = from;
        double least = INFINITY;
        for (int k = 0; k < search->count; k++) {
            double distance =
                chart_distance(search->chart, search->crossings[from], search->crossings[k]);
            if (k != from && distance < least) {
                least = distance;
                nearest = k;
            }
        }
        clusters = common_divisor(clusters, abs(nearest - from));
    }
    return clusters;
}

/* The angle is averaged as a direction, because an island may lie across ±π. */
static PendulumPoint centroid(const IslandSearch *search, int first, int period)
{
    double sine = 0, cosine = 0, momentum = 0;
    int count = 0;
    for (int k = first; k < search->count; k += period, count++) {
        sine += sin(search->crossings[k].angle);
        cosine += cos(search->crossings[k].angle);
        momentum += search->crossings[k].momentum;
    }
    return (PendulumPoint){atan2(sine, cosine), momentum / count};
}

/* Takes the ellipses that a stable Jacobian preserves to circles. */
static Matrix rounding_matrix(Matrix m)
{
    double cosine = (m.a + m.d) / 2;
    return (Matrix){m.c, (m.d - m.a) / 2, 0, sqrt(1 - cosine * cosine)};
}

/* A curve that reaches the far side runs round the cylinder, not round the centre. */
static bool curve_stays_near(const IslandSearch *search, const Orbit *orbit)
{
    for (int k = 0; k < search->count; k += orbit->period) {
        if (fabs(pendulum_wrap_angle(search->crossings[k].angle - orbit->points[0].angle)) >
            0.98 * M_PI)
            return false;
    }
    return true;
}

static bool curve_surrounds(const IslandSearch *search, const Orbit *orbit)
{
    Matrix rounding = rounding_matrix(shooting_monodromy(search->chart, orbit));
    double bearings[ISLAND_MAX_CROSSINGS];
    size_t count = 0;
    for (int k = 0; k < search->count; k += orbit->period) {
        Offset offset = chart_offset(search->chart, orbit->points[0], search->crossings[k]);
        offset = matrix_apply(rounding, offset);
        bearings[count++] = atan2(offset.y, offset.x);
    }
    sort_ascending(bearings, count);

    double previous = count > 0 ? bearings[count - 1] - 2 * M_PI : 0;
    for (size_t i = 0; i < count; previous = bearings[i++]) {
        if (bearings[i] - previous > MAX_OPENING)
            return false;
    }
    return true;
}

/* Whether the curve turns about the orbit as its Jacobian says, however slowly. */
static bool curve_is_linear(const IslandSearch *search, const Orbit *orbit)
{
    const Chart *chart = search->chart;
    Matrix monodromy = shooting_monodromy(chart, orbit);
    for (int k = 0; k + orbit->period < search->count; k += orbit->period) {
        PendulumPoint from = search->crossings[k], to = search->crossings[k + orbit->period];
        Offset turned = matrix_apply(monodromy, chart_offset(chart, orbit->points[0], from));
        double miss = chart_distance(chart, chart_move(chart, orbit->points[0], turned, 1), to);
        if (miss > MAX_NONLINEARITY * chart_distance(chart, from, to) + ON_CENTRE)
            return false;
    }
    return true;
}

static bool converges_on_centre(const IslandSearch *search, Orbit *orbit)
{
    return shooting_converge(search->chart, orbit, CENTRE_LEASH) && orbit_is_stable(orbit) &&
           curve_stays_near(search, orbit);
}

static bool try_centre(IslandSearch *search, int period)
{
    Orbit *orbit = &search->centre;
    *orbit = (Orbit){.period = period};
    for (int k = 0; k < period; k++)
        orbit->points[k] = centroid(search, k, period);
    return converges_on_centre(search, orbit) &&
           (curve_is_linear(search, orbit) || curve_surrounds(search, orbit));
}

/* Keeps the nearer of this guess's centre and the one found so far, favouring short periods. */
static void consider_guess(IslandSearch *search, const PendulumPoint *points, int period)
{
    Orbit rival = {.period = period};
    for (int k = 0; k < period; k++)
        rival.points[k] = points[k];
    if (!converges_on_centre(search, &rival) || search->required_period % rival.period != 0)
        return;

    const Orbit *best = &search->centre;
    PendulumPoint start = search->crossings[0];
    if (!search->found || rival.period * chart_distance(search->chart, start, rival.points[0]) <
                              best->period * chart_distance(search->chart, start, best->points[0]))
        search->centre = rival;
    search->found = true;
}

static bool curve_meets_edge(const IslandSearch *search)
{
    for (int k = 0; k < search->count; k++) {
        PendulumPoint point = search->crossings[k];
        double edge = pendulum_region_max_momentum(&search->chart->region, point.angle);
        if ((edge - fabs(point.momentum)) / search->chart->height <= EDGE_WIDTH)
            return true;
    }
    return false;
}

/* The highest point of a curve that starts in the upper half, or else the lowest. */
static PendulumPoint curve_tip(const IslandSearch *search)
{
    PendulumPoint tip = search->crossings[0];
    double side = tip.momentum > 0 ? 1 : -1;
    for (int k = 1; k < search->count; k++) {
        if (side * search->crossings[k].momentum > side * tip.momentum)
            tip = search->crossings[k];
    }
    return tip;
}

/* The region's edge cuts the outer curves of a large island open, or bends them into crescents. So
 * a regular curve that meets the edge and surrounds nothing goes to the centre that it leads to. */
static void try_open_guess(IslandSearch *search, int index)
{
    if (index < SINGLE_GUESSES) {
        PendulumPoint tip = curve_tip(search);
        const PendulumPoint guesses[SINGLE_GUESSES] = {
            centroid(search, 0, 1), tip, {0, tip.momentum}};
        consider_guess(search, &guesses[index], 1);
    } else {
        /* The edge adds and drops crossings, so not every stretch of the curve follows the chain.
         */
        int stretch = index - SINGLE_GUESSES;
        consider_guess(search, &search->crossings[stretch % OPEN_STRETCHES],
                       2 + stretch / OPEN_STRETCHES);
    }
}

/* The largest period up to `limit` that is worth trying, or 0. */
static int next_period(const IslandSearch *search, int limit)
{
    int multiple = search->required_period ? search->required_period : search->clusters;
    int period = limit;
    while (period > 0 && multiple % period != 0)
        period--;
    return period;
}

bool island_search_work(IslandSearch *search)
{
    if (search->next_look > ISLAND_MAX_CROSSINGS) {
        try_open_guess(search, search->open_guesses++);
        return search->open_guesses < OPEN_GUESSES;
    }
    if (search->period == 0) {
        if (!extend_curve(search))
            return false;
        if (search->count == search->next_look) {
            search->clusters = count_clusters(search);
            search->period = next_period(search, ORBIT_MAX_PERIOD);
        }
        return true;
    }

    search->found = try_centre(search, search->period);
    if (search->found)
        return false;
    search->period = next_period(search, search->period - 1);
    if (search->period == 0)
        search->next_look *= 2;
    return search->next_look <= ISLAND_MAX_CROSSINGS || curve_meets_edge(search);
}
