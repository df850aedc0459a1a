#include "core/methods/taylor.h"
#include "core/methods/roots.h"

#include <math.h>
#include <string.h>

_Static_assert(sizeof(TaylorState) <= sizeof((PendulumCheckpoint){0}).step_variables,
               "a checkpoint holds the rods and their velocities");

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

TaylorConstants taylor_constants(const Model *model, double energy, double tolerance)
{
    double total = model->mass1 + model->mass2;
    double heavier = model->gravity * fmax(total, model->mass2 * model->length2);
    return (TaylorConstants){
        .pull = {model->length2 * model->mass2 / total, 1 / model->length2},
        .gravity = model->gravity,
        .amplitude = energy > 0 && 2 * energy < heavier ? sqrt(2 * energy / heavier) : 1,
        .tolerance = tolerance,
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
    TaylorState state = taylor_state_at((const TaylorStep *)step, fraction);
    return taylor_pose(&state);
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
