#include "core/methods/chain-private.h"
#include "core/model/error.h"

#include <math.h>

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
static ChainRods rods_of(const SphericalState *state)
{
    ChainRods rods;
    for (int x = 0; x < MAX_AXES; x++) {
        double sign = AXIS_SIGN[x];
        rods.rod[UPPER][x] = sign * state->position[UPPER][x];
        rods.rod[LOWER][x] = sign * (state->position[LOWER][x] - state->position[UPPER][x]);
        rods.velocity[UPPER][x] = sign * state->velocity[UPPER][x];
        rods.velocity[LOWER][x] = sign * (state->velocity[LOWER][x] - state->velocity[UPPER][x]);
    }
    return rods;
}

static bool check_lengths(const Model *model, const ChainRods *rods, PendulumError *error)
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

static bool check_stretching(const ChainRods *rods, PendulumError *error)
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

bool chain_init_spherical(Chain *chain, const Model *model, const SphericalState *state,
                          double tolerance, PendulumError *error)
{
    ChainRods rods = rods_of(state);
    if (!model_check(model, error) || !check_numbers(state, error) ||
        !check_lengths(model, &rods, error) || !check_stretching(&rods, error))
        return false;
    make_unit(rods.rod[UPPER], rods.velocity[UPPER], model->length1);
    make_unit(rods.rod[LOWER], rods.velocity[LOWER], model->length2);
    return chain_start(chain, CHAIN_SPHERICAL, model, &rods, tolerance, error);
}

static SphericalState state_of(const Chain *chain, const ChainRods *rods)
{
    const double lengths[] = {chain->model.length1, chain->model.length2};
    SphericalState state;
    for (int x = 0; x < MAX_AXES; x++) {
        double position = 0;
        double velocity = 0;
        for (int r = 0; r < MAX_RODS; r++) {
            position += AXIS_SIGN[x] * lengths[r] * rods->rod[r][x];
            velocity += AXIS_SIGN[x] * lengths[r] * rods->velocity[r][x] / chain->time_unit;
            state.position[r][x] = position;
            state.velocity[r][x] = velocity;
        }
    }
    return state;
}

SphericalState chain_spherical_state(const Chain *chain)
{
    return state_of(chain, &chain->now);
}

static double vertical_momentum(const Chain *chain, const ChainRods *rods)
{
    const double masses[] = {chain->model.mass1, chain->model.mass2};
    SphericalState s = state_of(chain, rods);
    double momentum = 0;
    for (int r = 0; r < MAX_RODS; r++)
        momentum +=
            masses[r] * (s.position[r][0] * s.velocity[r][1] - s.position[r][1] * s.velocity[r][0]);
    return momentum;
}

/* L² ≤ 2 E I. The moment of inertia I is at most that of the stretched pendulum, and, because a
 * mass rises as it leaves the axis, at most 2 E (l1 + l2) / g. */
double chain_momentum_error(const Chain *chain)
{
    if (chain->energy == 0)
        return 0;
    const Model *m = &chain->model;
    double reach = m->length1 + m->length2;
    double inertia = m->mass1 * m->length1 * m->length1 + m->mass2 * reach * reach;
    if (m->gravity > 0)
        inertia = fmin(inertia, 2 * chain->energy * reach / m->gravity);
    return (vertical_momentum(chain, &chain->now) - vertical_momentum(chain, &chain->start)) /
           sqrt(2 * chain->energy * inertia);
}
