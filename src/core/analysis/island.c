/* In a chain of p islands, every p-th crossing lies on one closed curve. So the trail is split into
 * clusters, Newton's method starts from their centroids, and the orbit that it finds is the centre
 * if the first cluster goes round it. A curve that is not yet closed also looks like clusters, so
 * the divisors of their number are tried too, and then a longer trail. */
#include "core/analysis/island.h"
#include "core/analysis/return-map.h"
#include "core/analysis/shooting.h"
#include "core/analysis/sort.h"

enum {
    FIRST_LOOK = 128,
    CROSSINGS_PER_SLICE = 32,
    /* Neighbours are sought for this many points of the trail. */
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
/* So near to the centre, the trail is rounding noise. */
static const double ON_CENTRE = 1e-9;

void island_hunt_init(IslandHunt *hunt, const Chart *chart, PendulumPoint start, int period)
{
    *hunt = (IslandHunt){.chart = chart,
                         .required_period = period,
                         .trail = {start},
                         .count = 1,
                         .next_look = FIRST_LOOK,
                         .growth = MATRIX_IDENTITY};
}

/* Fails if the motion is chaotic, or stops crossing. */
static bool extend_trail(IslandHunt *hunt)
{
    for (int i = 0; i < CROSSINGS_PER_SLICE && hunt->count < hunt->next_look; i++) {
        Passage passage;
        if (!return_map(hunt->chart, &hunt->trail[hunt->count - 1], 1, &passage))
            return false;
        hunt->trail[hunt->count++] = passage.image;
        hunt->growth = matrix_product(passage.jacobian, hunt->growth);
    }
    return matrix_norm(hunt->growth) < MAX_SHEAR * hunt->count;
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
static int count_clusters(const IslandHunt *hunt)
{
    int clusters = 0;
    for (int probe = 0; probe < CLUSTER_PROBES; probe++) {
        int from = probe * (hunt->count - 1) / (CLUSTER_PROBES - 1);
        int nearest = from;
        double least = INFINITY;
        for (int k = 0; k < hunt->count; k++) {
            double distance = chart_distance(hunt->chart, hunt->trail[from], hunt->trail[k]);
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
static PendulumPoint centroid(const IslandHunt *hunt, int first, int period)
{
    double sine = 0, cosine = 0, momentum = 0;
    int count = 0;
    for (int k = first; k < hunt->count; k += period, count++) {
        sine += sin(hunt->trail[k].angle);
        cosine += cos(hunt->trail[k].angle);
        momentum += hunt->trail[k].momentum;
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
static bool trail_stays_near(const IslandHunt *hunt, const Orbit *orbit)
{
    for (int k = 0; k < hunt->count; k += orbit->period) {
        if (fabs(pendulum_wrap_angle(hunt->trail[k].angle - orbit->points[0].angle)) > 0.98 * M_PI)
            return false;
    }
    return true;
}

static bool trail_surrounds(const IslandHunt *hunt, const Orbit *orbit)
{
    Matrix rounding = rounding_matrix(shooting_monodromy(hunt->chart, orbit));
    double bearings[ISLAND_MAX_CROSSINGS];
    size_t count = 0;
    for (int k = 0; k < hunt->count; k += orbit->period) {
        Offset offset = chart_offset(hunt->chart, orbit->points[0], hunt->trail[k]);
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

/* Whether the trail turns about the orbit as its Jacobian says, however slowly. */
static bool trail_is_linear(const IslandHunt *hunt, const Orbit *orbit)
{
    const Chart *chart = hunt->chart;
    Matrix monodromy = shooting_monodromy(chart, orbit);
    for (int k = 0; k + orbit->period < hunt->count; k += orbit->period) {
        PendulumPoint from = hunt->trail[k], to = hunt->trail[k + orbit->period];
        Offset turned = matrix_apply(monodromy, chart_offset(chart, orbit->points[0], from));
        double miss = chart_distance(chart, chart_move(chart, orbit->points[0], turned, 1), to);
        if (miss > MAX_NONLINEARITY * chart_distance(chart, from, to) + ON_CENTRE)
            return false;
    }
    return true;
}

static bool converges_on_centre(const IslandHunt *hunt, Orbit *orbit)
{
    return shooting_converge(hunt->chart, orbit, CENTRE_LEASH) && orbit_is_stable(orbit) &&
           trail_stays_near(hunt, orbit);
}

static bool try_centre(IslandHunt *hunt, int period)
{
    Orbit *orbit = &hunt->centre;
    *orbit = (Orbit){.period = period};
    for (int k = 0; k < period; k++)
        orbit->points[k] = centroid(hunt, k, period);
    return converges_on_centre(hunt, orbit) &&
           (trail_is_linear(hunt, orbit) || trail_surrounds(hunt, orbit));
}

/* Keeps the nearer of this guess's centre and the one found so far, favouring short periods. */
static void consider_guess(IslandHunt *hunt, const PendulumPoint *points, int period)
{
    Orbit rival = {.period = period};
    for (int k = 0; k < period; k++)
        rival.points[k] = points[k];
    if (!converges_on_centre(hunt, &rival) || hunt->required_period % rival.period != 0)
        return;

    const Orbit *best = &hunt->centre;
    PendulumPoint start = hunt->trail[0];
    if (!hunt->found || rival.period * chart_distance(hunt->chart, start, rival.points[0]) <
                            best->period * chart_distance(hunt->chart, start, best->points[0]))
        hunt->centre = rival;
    hunt->found = true;
}

static bool trail_meets_edge(const IslandHunt *hunt)
{
    for (int k = 0; k < hunt->count; k++) {
        PendulumPoint point = hunt->trail[k];
        double edge = pendulum_region_max_momentum(&hunt->chart->region, point.angle);
        if ((edge - fabs(point.momentum)) / hunt->chart->height <= EDGE_WIDTH)
            return true;
    }
    return false;
}

/* The highest point of a trail that starts in the upper half, or else the lowest. */
static PendulumPoint trail_tip(const IslandHunt *hunt)
{
    PendulumPoint tip = hunt->trail[0];
    double side = tip.momentum > 0 ? 1 : -1;
    for (int k = 1; k < hunt->count; k++) {
        if (side * hunt->trail[k].momentum > side * tip.momentum)
            tip = hunt->trail[k];
    }
    return tip;
}

/* The region's edge cuts the outer curves of a large island open, or bends them into crescents. So
 * a regular trail that meets the edge and surrounds nothing goes to the centre that it leads to. */
static void try_open_guess(IslandHunt *hunt, int index)
{
    if (index < SINGLE_GUESSES) {
        PendulumPoint tip = trail_tip(hunt);
        const PendulumPoint guesses[SINGLE_GUESSES] = {
            centroid(hunt, 0, 1), tip, {0, tip.momentum}};
        consider_guess(hunt, &guesses[index], 1);
    } else {
        /* The edge adds and drops crossings, so not every stretch of the trail follows the chain.
         */
        int stretch = index - SINGLE_GUESSES;
        consider_guess(hunt, &hunt->trail[stretch % OPEN_STRETCHES], 2 + stretch / OPEN_STRETCHES);
    }
}

/* The largest period up to `limit` that is worth trying, or 0. */
static int next_period(const IslandHunt *hunt, int limit)
{
    int multiple = hunt->required_period ? hunt->required_period : hunt->clusters;
    int period = limit;
    while (period > 0 && multiple % period != 0)
        period--;
    return period;
}

bool island_hunt_work(IslandHunt *hunt)
{
    if (hunt->next_look > ISLAND_MAX_CROSSINGS) {
        try_open_guess(hunt, hunt->open_guesses++);
        return hunt->open_guesses < OPEN_GUESSES;
    }
    if (hunt->period == 0) {
        if (!extend_trail(hunt))
            return false;
        if (hunt->count == hunt->next_look) {
            hunt->clusters = count_clusters(hunt);
            hunt->period = next_period(hunt, ORBIT_MAX_PERIOD);
        }
        return true;
    }

    hunt->found = try_centre(hunt, hunt->period);
    if (hunt->found)
        return false;
    hunt->period = next_period(hunt, hunt->period - 1);
    if (hunt->period == 0)
        hunt->next_look *= 2;
    return hunt->next_look <= ISLAND_MAX_CROSSINGS || trail_meets_edge(hunt);
}
