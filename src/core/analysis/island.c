#include "core/analysis/island.h"
#include "core/analysis/return-map.h"
#include "core/analysis/shooting.h"
#include "core/analysis/sort.h"

#include <assert.h>

/* The widest opening, seen from the centre, in a curve that counts as closed. */
static const double MAX_OPENING = 0.7 * M_PI;
/* An island is like a pendulum's, whose ellipses hold up to about this share of its length. */
static const double LINEAR_RADIUS = 0.15;
static const double SLOW_TURN = 0.5; /* rad in a period */
static const double PARENT_SHIFT = 0.5;

/* The angle is averaged as a direction, because an island may lie across ±π. */
PendulumPoint island_centroid(const PendulumPoint *points, int count, int stride)
{
    double sine = 0, cosine = 0, momentum = 0;
    for (int k = 0; k < count; k++) {
        sine += sin(points[k * stride].angle);
        cosine += cos(points[k * stride].angle);
        momentum += points[k * stride].momentum;
    }
    return (PendulumPoint){atan2(sine, cosine), momentum / count};
}

static bool find_monodromy(const Chart *chart, const Orbit *orbit, Matrix *monodromy)
{
    Passage *passages = malloc((size_t)orbit->period * sizeof *passages);
    bool returned = passages && return_map(chart, orbit->points, (size_t)orbit->period, passages);
    *monodromy = MATRIX_IDENTITY;
    for (int k = 0; returned && k < orbit->period; k++)
        *monodromy = matrix_product(passages[k].jacobian, *monodromy);
    free(passages);
    return returned;
}

/* An island without a usable Jacobian is measured in the chart's own way. */
Island island_of(const Chart *chart, Orbit *orbit)
{
    Island island = {chart, orbit, MATRIX_IDENTITY, MATRIX_IDENTITY};
    Matrix m;
    if (fabs(orbit->trace) < 2 && find_monodromy(chart, orbit, &m)) {
        island.monodromy = m;
        island.rounding =
            (Matrix){m.c, (m.d - m.a) / 2, 0, sqrt(1 - orbit->trace * orbit->trace / 4)};
    }
    return island;
}

static Offset island_offset(const Island *island, int point, PendulumPoint to)
{
    return matrix_apply(island->rounding,
                        chart_offset(island->chart, island->orbit->points[point], to));
}

bool island_is_opposite(const Island *island, PendulumPoint point)
{
    return fabs(pendulum_wrap_angle(point.angle - island->orbit->points[0].angle)) > 0.98 * M_PI;
}

bool island_confines(const Island *island, const PendulumPoint *points, int count, int stride)
{
    for (int i = 0; i < count; i++) {
        PendulumPoint point = points[i * stride];
        if (island_is_opposite(island, point))
            return false;
        double own = offset_length(island_offset(island, 0, point));
        for (int k = 1; k < island->orbit->period; k++) {
            if (offset_length(island_offset(island, k, point)) < own)
                return false;
        }
    }
    return true;
}

/* The widest angle between bearings, which it sorts. */
static double widest_opening(double *bearings, int count)
{
    sort_ascending(bearings, (size_t)count);
    double widest = bearings[0] + 2 * M_PI - bearings[count - 1];
    for (int i = 1; i < count; i++)
        widest = fmax(widest, bearings[i] - bearings[i - 1]);
    return widest;
}

/* The slow islands of a chain are thin and
 * bent, so their ellipses say little about the way across them. The speed along them says it. */
void island_find_bearings(const Island *island, const PendulumPoint *returns, int count,
                          double *bearings)
{
    const Chart *chart = island->chart;
    Matrix m = island->monodromy;
    double turn = acos(island->orbit->trace / 2);
    bool slow = island->orbit->period > 1 && turn < SLOW_TURN;
    Offset along =
        fabs(m.b) > fabs(m.c) ? (Offset){m.b, (m.d - m.a) / 2} : (Offset){(m.a - m.d) / 2, m.c};

    for (int k = 0; k + 1 < count; k++) {
        Offset offset = island_offset(island, 0, returns[k]);
        if (slow) {
            Offset now = chart_offset(chart, island->orbit->points[0], returns[k]);
            Offset next = chart_offset(chart, island->orbit->points[0], returns[k + 1]);
            offset.x = now.x * along.x + now.y * along.y;
            offset.y = (next.x * along.x + next.y * along.y - offset.x * cos(turn)) / sin(turn);
        }
        bearings[k] = atan2(offset.y, offset.x);
    }
}

bool island_is_surrounded(const Island *island, const PendulumPoint *returns, int count,
                          double *bearings)
{
    island_find_bearings(island, returns, count, bearings);
    return widest_opening(bearings, count - 1) <= MAX_OPENING;
}

double island_nonlinearity(const Island *island, const PendulumPoint *returns, int count)
{
    const Chart *chart = island->chart;
    const Orbit *orbit = island->orbit;
    double radius = offset_length(island_offset(island, 0, returns[0]));
    for (int k = 1; k < orbit->period; k++) {
        if (radius > LINEAR_RADIUS * offset_length(island_offset(island, 0, orbit->points[k])))
            return INFINITY;
    }

    double worst = 0;
    for (int k = 1; k < count; k++) {
        PendulumPoint from = returns[k - 1], to = returns[k];
        Offset turned =
            matrix_apply(island->monodromy, chart_offset(chart, orbit->points[0], from));
        double miss = chart_distance(chart, chart_move(chart, orbit->points[0], turned, 1), to);
        if (miss > ISLAND_NOISE)
            worst = fmax(worst, miss / chart_distance(chart, from, to));
    }
    return worst;
}

/* The orbit of this period round which every `period`-th point of the daughter lies, or NULL. */
static Orbit *find_parent(const Chart *chart, const Orbit *daughter, int period)
{
    int ring = daughter->period / period;
    PendulumPoint middle = island_centroid(daughter->points, ring, period);
    double radius = 0;
    for (int k = 0; k < ring; k++)
        radius = fmax(radius, chart_distance(chart, middle, daughter->points[k * period]));
    int crowd = 0;
    for (int k = 0; k < daughter->period; k++)
        crowd += chart_distance(chart, middle, daughter->points[k]) <= radius;
    if (crowd > ISLAND_MAX_CROWDING * ring)
        return NULL;

    Orbit *parent =
        shooting_find_orbit(chart, middle, daughter->duration / ring, period, PARENT_SHIFT);
    if (parent && parent->period == period && parent->turns1 * ring == daughter->turns1 &&
        parent->turns2 * ring == daughter->turns2 &&
        chart_distance(chart, middle, parent->points[0]) < radius / 2 &&
        (orbit_is_stable(parent) || (ring == 2 && parent->trace < 0))) {
        Island island = island_of(chart, parent);
        if (island_confines(&island, daughter->points, ring, period))
            return parent;
    }
    orbit_free(parent);
    return NULL;
}

void island_find_ancestors(const Chart *chart, Orbit *orbit)
{
    int periods[ORBIT_MAX_ANCESTORS], count = 0;
    Orbit *latest = NULL;
    for (int period = orbit->period / 2; period > 1; period--) {
        const Orbit *daughter = latest ? latest : orbit;
        Orbit *parent =
            daughter->period % period == 0 ? find_parent(chart, daughter, period) : NULL;
        if (parent) {
            assert(count < ORBIT_MAX_ANCESTORS);
            periods[count++] = period;
            orbit_free(latest);
            latest = parent;
        }
    }
    orbit_free(latest);
    for (int i = 0; i < ORBIT_MAX_ANCESTORS; i++)
        orbit->ancestors[i] = i < count ? periods[count - 1 - i] : 0;
}
