#include "tasks/fill/island-chain.h"

#include <math.h>

enum {
    FIRST_HITS = 256 /* of a probe, by which its islands are found */
};

/* The box around every `stride`th point from `first` up to `end`. It may straddle θ = ±π. */
static IslandBox enclose(const PendulumPoint *points, size_t first, size_t end, size_t stride)
{
    double origin = points[first].angle;
    PendulumPoint low = {0, points[first].momentum}, high = low;
    for (size_t i = first; i < end; i += stride) {
        double angle = pendulum_wrap_angle(points[i].angle - origin);
        low = (PendulumPoint){fmin(low.angle, angle), fmin(low.momentum, points[i].momentum)};
        high = (PendulumPoint){fmax(high.angle, angle), fmax(high.momentum, points[i].momentum)};
    }
    return (IslandBox){{origin + (low.angle + high.angle) / 2, (low.momentum + high.momentum) / 2},
                       {(high.angle - low.angle) / 2, (high.momentum - low.momentum) / 2}};
}

static gboolean island_holds(const IslandBox *box, PendulumPoint point)
{
    return fabs(point.momentum - box->middle.momentum) <= box->reach.momentum &&
           fabs(pendulum_wrap_angle(point.angle - box->middle.angle)) <= box->reach.angle;
}

/* Every `period`th crossing keeps to a box of its own. On a curve that is nearly resonant they seem
 * to as well, but there the box goes on growing. */
static gboolean is_island(const PendulumPoint *points, size_t count, size_t first, size_t period)
{
    IslandBox box = enclose(points, first, count, period);
    IslandBox early = enclose(points, first, count / 2, period);
    if (box.reach.angle > 1.4 * early.reach.angle ||
        box.reach.momentum > 1.4 * early.reach.momentum)
        return FALSE;
    for (size_t i = 0; i < count; i++) {
        if (i % period != first && island_holds(&box, points[i]))
            return FALSE;
    }
    return TRUE;
}

guint island_chain_period(const PendulumPoint *points, size_t count)
{
    for (size_t period = 2; period <= MIN(ISLAND_CHAIN_LONGEST, count / 8); period++) {
        /* The boxes of crescents overlap, so half of the islands will do. */
        size_t islands = 0;
        for (size_t first = 0; first < period; first++)
            islands += is_island(points, count, first, period);
        if (2 * islands >= period)
            return period;
    }
    return 1;
}

IslandChain island_chain_of_probe(const Probe *probe)
{
    PendulumPoint points[FIRST_HITS] = {0};
    size_t count = MIN(probe->hits->len, FIRST_HITS);
    for (guint i = 0; i < count; i++)
        points[i] = probe_hit(probe, i)->point;
    IslandChain chain = {probe->verdict == VERDICT_CHAOTIC ? 0
                                                           : island_chain_period(points, count)};
    for (guint i = 0; i < chain.period; i++)
        chain.islands[i] = enclose(points, i, count, chain.period);
    return chain;
}

static double slack(double a, double b)
{
    return fmin(a, b) + fmax(a, b) / 4;
}

gboolean island_chain_is_nested(const IslandChain *a, const IslandChain *b, gboolean mirror)
{
    if (a->period != b->period)
        return FALSE;
    const IslandBox *other = &b->islands[0];
    PendulumPoint image = {-other->middle.angle, other->middle.momentum};
    for (guint i = 0; i < a->period; i++) {
        IslandBox near = a->islands[i];
        near.reach = (PendulumPoint){slack(near.reach.angle, other->reach.angle),
                                     slack(near.reach.momentum, other->reach.momentum)};
        if (island_holds(&near, other->middle) || (mirror && island_holds(&near, image)))
            return TRUE;
    }
    return FALSE;
}
