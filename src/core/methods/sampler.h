/* Advances motions to a series of times, a bounded slice of work at a time:
 *
 *     while (sampler_next(&sampler, deadline))
 *         use(motion_sample(motion));
 *
 * Neither the samples nor the slices have any effect on the motions. */
#pragma once

#include "core/methods/motion.h"

/* A periodic orbit is followed period by period, each from the start. Otherwise rounding errors
 * would carry an unstable one off within a few periods. All zero for any other motion. */
typedef struct {
    uint64_t crossings;
    double duration;
} OrbitLoop;

typedef struct {
    Motion *const *motions; /* borrowed; they advance side by side */
    size_t count;

    /* Sample i is due at from + i · interval / divisor, and the last one at `until`. These may be
     * changed between calls. */
    double from, interval, divisor, until;
    uint64_t index; /* of the next one */

    /* For a lone motion. The first four are as in MotionRun; a loop's crossings are not kept. */
    PendulumCrossing *crossings;
    size_t capacity, found;
    double patience;
    OrbitLoop loop;

    double time; /* of the latest sample */
    /* RUNNING at a sample, TOOK_STEPS at the deadline, and REACHED_TIME after the last sample. Any
     * other has ended every motion early; while one goes on, those that diverge stay behind. */
    PendulumOutcome outcome;
} Sampler;

/* It keeps no crossings, and waits for none. */
Sampler sampler_default(Motion *const *motions, size_t count, double from, double interval,
                        double until);

/* When a slice that starts now and takes so many seconds ends. */
double sampler_deadline(double seconds);

/* Returns whether the motions stand at the next sample. If not, see `outcome`. Repeated calls make
 * progress even after the deadline, by about a millisecond of work each. */
bool sampler_next(Sampler *sampler, double deadline);
/* The time of the next sample. */
double sampler_get_due(const Sampler *sampler);
/* Whether it has only been interrupted, by a sample or by the deadline. */
bool sampler_is_unfinished(const Sampler *sampler);

/* Moves a motion to the start of the period that holds `time`, unless it is past that already. */
void orbit_loop_skip_to(const OrbitLoop *loop, Motion *motion, double time);
