#include "core/methods/sampler.h"

#include <assert.h>
#include <math.h>
#include <time.h>

/* Between two looks at the clock, each of so many motions takes so many steps. */
enum {
    GROUP = 2 * KERNEL_MAX_LANES,
    TAYLOR_STEPS = 256,
    FIXED_STEPS = 4096,
};

Sampler sampler_default(Motion *const *motions, size_t count, double from, double interval,
                        double until)
{
    return (Sampler){
        .motions = motions,
        .count = count,
        .from = from,
        .interval = interval,
        .divisor = 1,
        .until = until,
        .capacity = SIZE_MAX,
        .patience = INFINITY,
        .time = -INFINITY,
        .outcome = PENDULUM_TOOK_STEPS,
    };
}

double sampler_deadline(double seconds)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9 + seconds;
}

static bool has_passed(double deadline)
{
    return sampler_deadline(0) >= deadline;
}

static MotionRun run_towards(const Sampler *sampler, Motion *motion, double time)
{
    MotionRun run = {
        .data = motion,
        .until = time,
        .steps = motion_integrator(motion)->method == PENDULUM_TAYLOR ? TAYLOR_STEPS : FIXED_STEPS,
        .patience = sampler->patience,
    };
    if (sampler->loop.crossings > 0) {
        uint64_t period = sampler->loop.crossings;
        run.capacity = period - motion_now(motion)->crossings % period;
    } else {
        run.crossings = sampler->crossings;
        run.capacity = sampler->capacity;
        run.found = sampler->found;
    }
    return run;
}

static PendulumOutcome end_run(Sampler *sampler, const MotionRun *run)
{
    if (sampler->loop.crossings == 0) {
        sampler->found = sampler->count == 1 ? run->found : 0;
    } else if (run->outcome == PENDULUM_FOUND_ALL) {
        const PendulumCheckpoint *now = motion_now(run->data);
        motion_restart_at(run->data, now->time, now->crossings);
        return PENDULUM_TOOK_STEPS;
    }
    return run->outcome;
}

/* TOOK_STEPS if any motion is still under way, or else REACHED_TIME if any has arrived. */
static PendulumOutcome combine(PendulumOutcome a, PendulumOutcome b)
{
    return a == PENDULUM_TOOK_STEPS || (a == PENDULUM_REACHED_TIME && b != PENDULUM_TOOK_STEPS) ? a
                                                                                                : b;
}

static PendulumOutcome advance_group(Sampler *sampler, size_t first, double time)
{
    PendulumOutcome outcome = PENDULUM_RUNNING;
    MotionRun runs[GROUP];
    size_t busy = 0;
    for (size_t i = first; i < sampler->count && i < first + GROUP; i++) {
        Motion *motion = sampler->motions[i];
        if (motion_energy(motion) == 0 && isinf(sampler->patience)) /* at rest for good */
            motion_restart_at(motion, fmax(time, motion_now(motion)->time), 0);
        if (motion_now(motion)->time < time)
            runs[busy++] = run_towards(sampler, motion, time);
        else
            outcome = PENDULUM_REACHED_TIME;
    }
    motion_advance(runs, busy);
    for (size_t i = 0; i < busy; i++)
        outcome = combine(outcome, end_run(sampler, &runs[i]));
    return outcome;
}

static PendulumOutcome advance(Sampler *sampler, double time, double deadline)
{
    PendulumOutcome outcome = PENDULUM_RUNNING;
    for (size_t first = 0; first < sampler->count; first += GROUP) {
        PendulumOutcome group;
        while ((group = advance_group(sampler, first, time)) == PENDULUM_TOOK_STEPS) {
            if (has_passed(deadline))
                return group;
        }
        outcome = combine(outcome, group);
    }
    return outcome;
}

static double regular_time(const Sampler *sampler)
{
    return sampler->from + (double)sampler->index * sampler->interval / sampler->divisor;
}

double sampler_get_due(const Sampler *sampler)
{
    return fmin(regular_time(sampler), sampler->until);
}

bool sampler_next(Sampler *sampler, double deadline)
{
    assert(sampler->count == 1 ||
           (sampler->count > 1 && !sampler->crossings && sampler->loop.crossings == 0));
    if (sampler->time >= sampler->until) {
        sampler->outcome = PENDULUM_REACHED_TIME;
        return false;
    }
    if (sampler->outcome == PENDULUM_RUNNING && has_passed(deadline)) {
        sampler->outcome = PENDULUM_TOOK_STEPS;
        return false;
    }

    double time = sampler_get_due(sampler);
    sampler->outcome = advance(sampler, time, deadline);
    if (sampler->outcome != PENDULUM_REACHED_TIME)
        return false;
    sampler->outcome = PENDULUM_RUNNING;
    sampler->time = time;
    sampler->index += time == regular_time(sampler);
    return true;
}

bool sampler_is_unfinished(const Sampler *sampler)
{
    return sampler->outcome == PENDULUM_RUNNING || sampler->outcome == PENDULUM_TOOK_STEPS;
}

void orbit_loop_skip_to(const OrbitLoop *loop, Motion *motion, double time)
{
    double periods = loop->duration > 0 ? floor(time / loop->duration) : 0;
    if (periods * loop->duration > motion_now(motion)->time)
        motion_restart_at(motion, fmin(periods * loop->duration, time),
                          (uint64_t)periods * loop->crossings);
}
