#include "core/methods/taylor.h"
#include "core/methods/roots.h"

#include <math.h>
#include <string.h>

_Static_assert(sizeof(TaylorState) <= sizeof((PendulumCheckpoint){0}).step_variables,
               "a checkpoint holds the rods and their velocities");

_Static_assert(sizeof(Pose) <= sizeof((PendulumCheckpoint){0}).step_variables,
               "with friction, a checkpoint holds a pose");

static void begin(const PendulumState *state, double *variables)
{
    Pose pose = pose_of(state);
    TaylorState rods = {
        .rod = {{pose.upper.sin, pose.upper.cos}, {pose.lower.sin, pose.lower.cos}},
        .velocity = {{pose.omega1 * pose.upper.cos, -pose.omega1 * pose.upper.sin},
                     {pose.omega2 * pose.lower.cos, -pose.omega2 * pose.lower.sin}},
    };
    memcpy(variables, &rods, sizeof rods);
}

static void begin_damped(const PendulumState *state, double *variables)
{
    Pose pose = pose_of(state);
    memcpy(variables, &pose, sizeof pose);
}

/* The gravities are (B W1 − C W2) / Δ and (A W2 − C W1) / Δ, with Δ = A B − C². */
TaylorConstants taylor_constants(const Mechanics *m, double energy, double tolerance)
{
    double moment = m->leverage * m->length2 * m->mass2;
    double lower_pull = m->leverage / m->length2;
    double joint_mass = mechanics_joint_mass(m, 0);
    double heavier = m->gravity * fmax(m->weighing + m->mass2, moment);
    return (TaylorConstants){
        .pull = {moment / (m->mass1 + m->mass2), lower_pull},
        .gravity = {m->gravity * ((m->weighing + m->spinning) / joint_mass),
                    m->gravity * lower_pull * ((m->mass1 - m->weighing) / joint_mass)},
        .amplitude = energy > 0 && 2 * energy < heavier ? sqrt(2 * energy / heavier) : 1,
        .tolerance = tolerance,
    };
}

FrictionConstants friction_constants(const Scaled *scaled)
{
    const Mechanics *m = &scaled->model;
    ModelConstants k = mechanics_constants(m);
    double conditioning = mechanics_conditioning(m);
    /* Without weights, the angle that friction lets the arms turn stands in for a swing. */
    double braking = (m->friction1 + m->friction2) * mechanics_friction_rate(m);
    return (FrictionConstants){
        .model = k,
        .friction = {m->friction1, m->friction2},
        .mobility = {1 / (k.inertia1 * conditioning), 1 / (k.inertia2 * conditioning)},
        .radian_energy = fmax(fmax(k.weight1, k.weight2), braking) / 2,
        .rest_energy = scaled_rest_energy(scaled),
    };
}

Pose taylor_pose(const TaylorState *state)
{
    Direction direction[RODS];
    double omega[RODS];
    for (int r = 0; r < RODS; r++) {
        const double *rod = state->rod[r];
        direction[r] = (Direction){rod[RIGHT], rod[DOWN]};
        omega[r] = state->velocity[r][RIGHT] * rod[DOWN] - state->velocity[r][DOWN] * rod[RIGHT];
    }
    return (Pose){direction[UPPER], direction[LOWER], omega[UPPER], omega[LOWER]};
}

TaylorState taylor_state_at(const TaylorStep *series, double fraction)
{
    /* Both axes of a rod at once: every processor has a register for two doubles. */
    typedef double Rod __attribute__((vector_size(AXES * sizeof(double))));

    Rod value[RODS] = {0};
    Rod slope[RODS] = {0};
    for (int k = series->order; k >= 0; k--) {
        for (int r = 0; r < RODS; r++) {
            Rod term;
            memcpy(&term, series->rod[k][r], sizeof term);
            slope[r] = slope[r] * fraction + value[r];
            value[r] = value[r] * fraction + term;
        }
    }

    TaylorState state;
    for (int r = 0; r < RODS; r++) {
        slope[r] /= series->step.duration;
        memcpy(state.rod[r], &value[r], sizeof value[r]);
        memcpy(state.velocity[r], &slope[r], sizeof slope[r]);
    }
    return state;
}

static Pose pose_at(const Step *step, double fraction)
{
    const TaylorStep *series = (const TaylorStep *)step;
    TaylorState state = taylor_state_at(series, fraction);
    Pose pose = taylor_pose(&state);
    for (int k = series->heat_terms - 1; k >= 0; k--)
        pose.heat = pose.heat * fraction + series->heat[k];
    return pose;
}

bool taylor_visit_step(MotionRun *run, TaylorStep *step, double end_sine)
{
    double sine[TAYLOR_MAX_ORDER + 1] = {0};
    for (int k = 0; k <= step->order; k++)
        sine[k] = step->rod[k][taylor_section_rod(run->data)][RIGHT];

    step->step.root_count =
        roots_rising(sine, step->order, end_sine, step->step.roots, STEP_MAX_ROOTS);
    step->step.pose_at = pose_at;
    return run_visit_step(run, &step->step);
}

const Method METHOD_TAYLOR = {
    .name = "taylor",
    .patience = 5e4,
    .begin = begin,
};

const Method METHOD_DAMPED = {.begin = begin_damped};
