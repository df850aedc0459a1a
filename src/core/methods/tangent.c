#include "core/methods/dispatch.h"
#include "core/methods/taylor.h"

#include <assert.h>
#include <math.h>
#include <string.h>

_Static_assert(sizeof(TaylorState) == sizeof((TangentSeed){0}).variables,
               "a seed holds the rods and their velocities");

static double length_of(const PendulumState *v)
{
    return hypot(hypot(v->theta1, v->theta2), hypot(v->omega1, v->omega2));
}

static PendulumState scaled_by(const PendulumState *v, double factor)
{
    return (PendulumState){v->theta1 * factor, v->theta2 * factor, v->omega1 * factor,
                           v->omega2 * factor};
}

static Tangent tangent_of(const PendulumState *vector, double exponent)
{
    double length = length_of(vector);
    return (Tangent){scaled_by(vector, 1 / length), log(length) + exponent * M_LN2};
}

static TaylorState step_start(const Motion *motion)
{
    TaylorState state;
    memcpy(&state, motion->now.step_variables, sizeof state);
    return state;
}

/* With n = (cos θ, −sin θ), a rod u moves by δθ n, and its velocity ω n by δω n − ω δθ u. */
static TangentSeed seed_of(const Motion *motion, const PendulumState *vector)
{
    double unit = motion->scaled.time_unit;
    double angle[RODS] = {vector->theta1, vector->theta2};
    double speed[RODS] = {vector->omega1 * unit, vector->omega2 * unit};
    double size = fmax(fmax(fabs(angle[UPPER]), fabs(angle[LOWER])),
                       fmax(fabs(speed[UPPER]), fabs(speed[LOWER])));
    int exponent =
        ilogb(size) - ilogb(taylor_motion_constants(motion).amplitude) - TANGENT_LOG_SIZE;

    TaylorState base = step_start(motion);
    TaylorState tangent;
    for (int r = 0; r < RODS; r++) {
        double turn = ldexp(angle[r], -exponent);
        double push = ldexp(speed[r], -exponent);
        const double *rod = base.rod[r];
        tangent.rod[r][RIGHT] = turn * rod[DOWN];
        tangent.rod[r][DOWN] = -turn * rod[RIGHT];
        tangent.velocity[r][RIGHT] = push * rod[DOWN] + turn * base.velocity[r][DOWN];
        tangent.velocity[r][DOWN] = -push * rod[RIGHT] - turn * base.velocity[r][RIGHT];
    }
    TangentSeed seed = {.exponent = exponent};
    memcpy(seed.variables, &tangent, sizeof tangent);
    return seed;
}

TangentRun tangent_run_default(Motion *motion, const PendulumState *vectors, int count)
{
    assert(motion->kind == &MOTION_PLANAR && motion->method == &METHOD_TAYLOR);
    assert(count >= 1 && count <= TANGENT_MAX_COUNT);
    motion_rewind(motion);
    TangentRun run = {
        .run = motion_run_default(motion),
        .count = count,
        .step_angles = {motion->start.theta1, motion->start.theta2},
    };
    for (int t = 0; t < count; t++) {
        run.tangents[t] = tangent_of(&vectors[t], 0);
        run.step_tangents[t] = seed_of(motion, &vectors[t]);
    }
    return run;
}

static double across(Direction rod, const double vector[AXES])
{
    return vector[RIGHT] * rod.cos - vector[DOWN] * rod.sin;
}

/* From `start` to the angle that wraps to `angle` and is nearest to `estimate`. */
static double turns_to(double start, double angle, double estimate)
{
    return (angle - start) / (2 * M_PI) + round((estimate - angle) / (2 * M_PI));
}

static PendulumPair count_turns(const TangentRun *run)
{
    const Motion *motion = run->run.data;
    const PendulumState *now = &motion->now.state;
    TaylorState start = step_start(motion);
    Pose before = taylor_pose(&start);
    double unit = motion->scaled.time_unit;
    double half = (motion->now.time - motion->now.step_start_time) / 2;
    return (PendulumPair){
        turns_to(motion->start.theta1, now->theta1,
                 run->step_angles[UPPER] + (before.omega1 / unit + now->omega1) * half),
        turns_to(motion->start.theta2, now->theta2,
                 run->step_angles[LOWER] + (before.omega2 / unit + now->omega2) * half),
    };
}

void tangent_run_report(TangentRun *run, const TaylorState *tangents)
{
    const Motion *motion = run->run.data;
    Pose pose = pose_of(&motion->now.state);
    for (int t = 0; t < run->count; t++) {
        const TaylorState *tangent = &tangents[t];
        PendulumState vector = {
            across(pose.upper, tangent->rod[UPPER]),
            across(pose.lower, tangent->rod[LOWER]),
            across(pose.upper, tangent->velocity[UPPER]) / motion->scaled.time_unit,
            across(pose.lower, tangent->velocity[LOWER]) / motion->scaled.time_unit,
        };
        run->tangents[t] = tangent_of(&vector, run->step_tangents[t].exponent);
    }
    run->turns = count_turns(run);
}

void tangent_advance(TangentRun *runs, size_t count)
{
    dispatch_runs(FAMILY_TANGENT, runs, count, sizeof *runs);
}

PendulumState tangent_vector(const Tangent *tangent)
{
    return scaled_by(&tangent->direction, exp(tangent->log_growth));
}
