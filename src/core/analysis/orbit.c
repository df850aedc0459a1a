#include "core/analysis/orbit.h"
#include "core/model/error.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const double CLEAR_CORRELATION = 0.3;

static size_t size_for(int period)
{
    assert(period >= 1);
    return sizeof(Orbit) + (size_t)period * sizeof(PendulumPoint);
}

Orbit *orbit_new(int period)
{
    Orbit *orbit = calloc(1, size_for(period));
    if (orbit)
        orbit->period = period;
    return orbit;
}

Orbit *orbit_copy(const Orbit *orbit)
{
    Orbit *copy = orbit_new(orbit->period);
    return copy ? memcpy(copy, orbit, size_for(orbit->period)) : NULL;
}

void orbit_free(Orbit *orbit)
{
    free(orbit);
}

bool orbit_check_period(int period, PendulumError *error)
{
    return (period >= 1 && period <= ORBIT_MAX_PERIOD) ||
           set_error(error, "the period is %d, but must be from 1 to %d", period, ORBIT_MAX_PERIOD);
}

static void reverse(PendulumPoint *points, int count)
{
    for (int k = 0; k < count / 2; k++) {
        PendulumPoint swapped = points[k];
        points[k] = points[count - 1 - k];
        points[count - 1 - k] = swapped;
    }
}

void orbit_start_at(Orbit *orbit, int point)
{
    assert(point >= 0 && point < orbit->period);
    reverse(orbit->points, point);
    reverse(orbit->points + point, orbit->period - point);
    reverse(orbit->points, orbit->period);
}

void orbit_set_trace(Orbit *orbit, double trace, bool clockwise)
{
    double turn = acos(trace / 2) / (2 * M_PI);
    orbit->trace = trace;
    orbit->rotation = clockwise || turn == 0 ? turn : 1 - turn;
}

bool orbit_is_stable(const Orbit *orbit)
{
    return fabs(orbit->trace) <= 2;
}

bool orbit_is_marginal(const Orbit *orbit)
{
    return fabs(orbit->trace) == 2;
}

Multiplier orbit_multiplier(const Orbit *orbit)
{
    double half = orbit->trace / 2;
    double root = sqrt(fabs((half - 1) * (half + 1)));
    return orbit_is_stable(orbit) ? (Multiplier){half, root}
                                  : (Multiplier){half + copysign(root, half), 0};
}

int orbit_descent(const Orbit *orbit, int factors[ORBIT_MAX_ANCESTORS + 1])
{
    int count = 0, outer = 1;
    for (; count < ORBIT_MAX_ANCESTORS && orbit->ancestors[count] > 0; count++) {
        factors[count] = orbit->ancestors[count] / outer;
        outer = orbit->ancestors[count];
    }
    factors[count] = orbit->period / outer;
    return count + 1;
}

static OrbitMotion motion_of(const Orbit *orbit)
{
    if (orbit->turns1 != 0 && orbit->turns2 != 0)
        return (orbit->turns1 > 0) == (orbit->turns2 > 0) ? ORBIT_CO_ROTATION
                                                          : ORBIT_COUNTER_ROTATION;
    if (orbit->turns1 != 0)
        return ORBIT_UPPER_ROTATION;
    if (orbit->turns2 != 0)
        return ORBIT_LOWER_ROTATION;
    if (fabs(orbit->correlation) < CLEAR_CORRELATION)
        return ORBIT_SWING_MIXED;
    return orbit->correlation > 0 ? ORBIT_SWING_IN_PHASE : ORBIT_SWING_IN_ANTIPHASE;
}

OrbitKind orbit_kind(const Orbit *orbit)
{
    return (OrbitKind){motion_of(orbit), abs(orbit->turns1), abs(orbit->turns2)};
}
