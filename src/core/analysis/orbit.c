#include "core/analysis/orbit.h"
#include "core/analysis/return-map.h"
#include "core/methods/motion.h"
#include "core/model/error.h"

#include <stdlib.h>

static const double CLEAR_CORRELATION = 0.3;

typedef struct {
    double angle1, angle2;            /* swept, rad */
    double square1, square2, product; /* integrals of ω1², ω2² and ω1 ω2 */
} Sweep;

/* The rates say how many whole turns the wrapped angles hide. */
static double swept_angle(double from, double to, double mean_rate, double duration)
{
    double estimate = mean_rate * duration;
    return estimate + pendulum_wrap_angle(to - from - estimate);
}

static void add_step(Sweep *sweep, const PendulumState *a, const PendulumState *b, double duration)
{
    double omega1 = (a->omega1 + b->omega1) / 2;
    double omega2 = (a->omega2 + b->omega2) / 2;
    sweep->angle1 += swept_angle(a->theta1, b->theta1, omega1, duration);
    sweep->angle2 += swept_angle(a->theta2, b->theta2, omega2, duration);
    sweep->square1 += omega1 * omega1 * duration;
    sweep->square2 += omega2 * omega2 * duration;
    sweep->product += omega1 * omega2 * duration;
}

static bool add_passage(Sweep *sweep, Motion *motion)
{
    const PendulumCheckpoint *now = motion_now(motion);
    for (int step = 0; step < RETURN_MAX_STEPS && now->crossings == 0; step++) {
        PendulumState before = now->state;
        double time = now->time;
        MotionRun run = motion_run_default(motion);
        run.capacity = 1;
        run.steps = 1;
        motion_advance(&run, 1);
        add_step(sweep, &before, &now->state, now->time - time);
    }
    return now->crossings == 1;
}

bool orbit_measure_motion(const Model *model, Orbit *orbit)
{
    Sweep sweep = {0};
    for (int k = 0; k < orbit->period; k++) {
        Motion *motion = motion_new_on_section(model, &(PendulumIntegrator){0}, orbit->energy,
                                               orbit->points[k], NULL);
        bool returned = motion && add_passage(&sweep, motion);
        motion_free(motion);
        if (!returned)
            return false;
    }
    orbit->turns1 = (int)lround(sweep.angle1 / (2 * M_PI));
    orbit->turns2 = (int)lround(sweep.angle2 / (2 * M_PI));
    double size = sqrt(sweep.square1) * sqrt(sweep.square2);
    orbit->correlation = size > 0 ? sweep.product / size : 0;
    return true;
}

bool orbit_same_motion(const Orbit *a, const Orbit *b)
{
    return a->period == b->period && a->turns1 == b->turns1 && a->turns2 == b->turns2;
}

bool orbit_check_period(int period, PendulumError *error)
{
    return (period >= 1 && period <= ORBIT_MAX_PERIOD) ||
           set_error(error, "the period is %d, but must be from 1 to %d", period, ORBIT_MAX_PERIOD);
}

bool orbit_is_stable(const Orbit *orbit)
{
    return fabs(orbit->trace) <= 2;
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
