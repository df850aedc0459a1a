/* The tangent whose growth verdict.h judges. `rate` is the motion's verdict_rate(). */
#pragma once

#include "core/methods/tangent.h"

#include <math.h>

/* Its vector has length 1, and lies along no symmetry of the pendulum. */
static inline TangentRun stretching_run(Motion *motion, double rate)
{
    PendulumState vector = {2.0 / 9, -4.0 / 9, 5.0 / 9 * rate, 6.0 / 9 * rate};
    return tangent_run_default(motion, &vector, 1);
}

/* ln of its length, with rates measured by the motion's own. */
static inline double stretching_log(const TangentRun *run, double rate)
{
    const PendulumState *v = &run->tangents[0].direction;
    return run->tangents[0].log_growth +
           log(hypot(hypot(v->theta1, v->theta2), hypot(v->omega1, v->omega2) / rate));
}
