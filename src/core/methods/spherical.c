/* The spherical double pendulum: two rods in space. */
#include "core/methods/rod-motion.h"
#include "core/model/error.h"

#include <assert.h>
#include <math.h>
#include <string.h>

/* A state may be off by this share of a rod's length or speed. */
static const double SLACK = 1e-4;
/* The lower rod is a difference, and inherits the rounding of the upper one. */
static const double INHERITED_SLACK = 1e-5;

/* The caller's z points up, and the kernel's down. */
static const double AXIS_SIGN[MAX_AXES] = {1, 1, -1};

static double dot(const double a[MAX_AXES], const double b[MAX_AXES])
{
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static double norm(const double a[MAX_AXES])
{
    return sqrt(dot(a, a));
}

static bool check_numbers(const SphericalState *state, PendulumError *error)
{
    for (int r = 0; r < MAX_RODS; r++) {
        for (int x = 0; x < MAX_AXES; x++) {
            const char name[] = {'v', "xyz"[x], "12"[r], '\0'};
            if (!check_finite(name + 1, state->position[r][x], error) ||
                !check_finite(name, state->velocity[r][x], error))
                return false;
        }
    }
    return true;
}

/* At their own lengths, not yet of length 1. */
static Rods rods_of(const SphericalState *state)
{
    Rods rods;
    for (int x = 0; x < MAX_AXES; x++) {
        double sign = AXIS_SIGN[x];
        rods.rod[UPPER][x] = sign * state->position[UPPER][x];
        rods.rod[LOWER][x] = sign * (state->position[LOWER][x] - state->position[UPPER][x]);
        rods.velocity[UPPER][x] = sign * state->velocity[UPPER][x];
        rods.velocity[LOWER][x] = sign * (state->velocity[LOWER][x] - state->velocity[UPPER][x]);
    }
    return rods;
}

static bool check_lengths(const Model *model, const Rods *rods, PendulumError *error)
{
    double upper = norm(rods->rod[UPPER]);
    double lower = norm(rods->rod[LOWER]);
    if (fabs(upper - model->length1) <= SLACK * model->length1 &&
        fabs(lower - model->length2) <= SLACK * model->length2 + INHERITED_SLACK * model->length1)
        return true;
    return set_error(error,
                     "the positions imply rods of length %.9g and %.9g, "
                     "but length1 is %.9g and length2 is %.9g",
                     upper, lower, model->length1, model->length2);
}

static bool check_stretching(const Rods *rods, PendulumError *error)
{
    for (int r = 0; r < MAX_RODS; r++) {
        double length = norm(rods->rod[r]);
        double rate = dot(rods->rod[r], rods->velocity[r]) / length;
        if (fabs(rate) >
            SLACK * norm(rods->velocity[r]) + INHERITED_SLACK * norm(rods->velocity[UPPER]))
            return set_error(error,
                             "the velocities change length%d, which is %.9g, by %g per unit time, "
                             "but the ends of a rod may only move across it relative to each other",
                             r + 1, length, rate);
    }
    return true;
}

static void make_unit(double rod[MAX_AXES], double velocity[MAX_AXES], double length)
{
    double given = norm(rod);
    for (int x = 0; x < MAX_AXES; x++)
        rod[x] /= given;
    double outward = dot(rod, velocity);
    for (int x = 0; x < MAX_AXES; x++)
        velocity[x] = (velocity[x] - outward * rod[x]) / length;
}

static bool start_spherical(Motion *motion, const double *variables, PendulumError *error)
{
    const Model *model = &motion->model;
    SphericalState state;
    memcpy(&state, variables, sizeof state);
    Rods rods = rods_of(&state);
    if (!model_check_basic(model, motion->kind->name, error) || !check_numbers(&state, error) ||
        !check_lengths(model, &rods, error) || !check_stretching(&rods, error))
        return false;
    make_unit(rods.rod[UPPER], rods.velocity[UPPER], model->length1);
    make_unit(rods.rod[LOWER], rods.velocity[LOWER], model->length2);
    return rod_motion_start((RodMotion *)motion, &rods, error);
}

Motion *motion_new_spherical(const Model *model, const SphericalState *start, PendulumError *error)
{
    double variables[MOTION_MAX_VALUES];
    memcpy(variables, start, sizeof *start);
    return motion_new_of_kind(&MOTION_SPHERICAL, model, &(PendulumIntegrator){0}, variables, error);
}

static SphericalState state_of(const Motion *motion, const Rods *rods)
{
    const double lengths[] = {motion->model.length1, motion->model.length2};
    SphericalState state;
    for (int x = 0; x < MAX_AXES; x++) {
        double position = 0;
        double velocity = 0;
        for (int r = 0; r < MAX_RODS; r++) {
            position += AXIS_SIGN[x] * lengths[r] * rods->rod[r][x];
            velocity += AXIS_SIGN[x] * lengths[r] * rods->velocity[r][x] / motion->scaled.time_unit;
            state.position[r][x] = position;
            state.velocity[r][x] = velocity;
        }
    }
    return state;
}

SphericalState motion_spherical_state(const Motion *motion)
{
    assert(motion->kind == &MOTION_SPHERICAL);
    return state_of(motion, &((const RodMotion *)motion)->now);
}

static double vertical_momentum(const Motion *motion, const Rods *rods)
{
    const double masses[] = {motion->model.mass1, motion->model.mass2};
    SphericalState s = state_of(motion, rods);
    double momentum = 0;
    for (int r = 0; r < MAX_RODS; r++)
        momentum +=
            masses[r] * (s.position[r][0] * s.velocity[r][1] - s.position[r][1] * s.velocity[r][0]);
    return momentum;
}

/* L² ≤ 2 E I. The moment of inertia I is at most that of the stretched pendulum, and, because a
 * mass rises as it leaves the axis, at most 2 E (l1 + l2) / g. */
double motion_momentum_error(const Motion *motion)
{
    assert(motion->kind == &MOTION_SPHERICAL);
    const RodMotion *self = (const RodMotion *)motion;
    if (motion->energy == 0)
        return 0;
    const Model *m = &motion->model;
    double inertia = model_stretched_inertia(m);
    if (m->gravity > 0)
        inertia = fmin(inertia, 2 * motion->energy * model_reach(m) / m->gravity);
    return (vertical_momentum(motion, &self->now) - vertical_momentum(motion, &self->start)) /
           sqrt(2 * motion->energy * inertia);
}

static void advance_spherical(MotionRun *run)
{
    rod_motion_advance(run, kernel_spherical, NULL);
}

static void read_spherical(const Motion *motion, double *values)
{
    SphericalState state = motion_spherical_state(motion);
    memcpy(values, &state, sizeof state);
    values[sizeof state / sizeof *values] = motion->now.energy_error;
}

static Bobs spherical_bobs(const Motion *motion)
{
    SphericalState state = motion_spherical_state(motion);
    Bobs bobs;
    memcpy(bobs.position, state.position, sizeof bobs.position);
    return bobs;
}

const MotionKind MOTION_SPHERICAL = {
    .name = "spherical",
    .rods = 2,
    .variables = "x1,y1,z1,x2,y2,z2,vx1,vy1,vz1,vx2,vy2,vz2",
    .derived = "energy_error",
    .size = sizeof(RodMotion),
    .start = start_spherical,
    .rewind = rod_motion_rewind,
    .advance = advance_spherical,
    .read = read_spherical,
    .bobs = spherical_bobs,
};
