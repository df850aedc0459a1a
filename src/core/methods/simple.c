/* The simple pendulum: one rod in a plane. */
#include "core/methods/rod-motion.h"
#include "core/methods/roots.h"
#include "core/model/error.h"

#include <assert.h>
#include <math.h>

enum {
    MAX_PASSAGES = 8 /* in one step */
};

typedef struct {
    RodMotion rods;
    double since_passage, measured_period;
} SimpleMotion;

/* Each round doubles the digits once the two are close; a ratio of 1e300 needs 14. */
static double arithmetic_geometric_mean(double a, double b)
{
    for (int round = 0; round < 16; round++) {
        double mean = (a + b) / 2;
        b = sqrt(a * b);
        a = mean;
    }
    return a;
}

/* With k² = E / 2mgl, a swing takes 4 K(k) √(l/g) and a turn 2 K(1/k) √(l/g) / k, where
 * K(k) = π / 2 AGM(1, √(1 − k²)). `margin` is (1 − k²) g/l, in a form that is precise near the top.
 */
double motion_exact_period(const Motion *motion)
{
    assert(motion->kind == &MOTION_SIMPLE);
    const Model *model = &motion->model;
    const PendulumState *state = &motion->start;
    double stiffness = model->gravity / model->length1;
    double half_cosine = direction_of(state->theta1 / 2).cos;
    double margin = stiffness * half_cosine * half_cosine - state->omega1 * state->omega1 / 4;
    if (margin > 0)
        return 2 * M_PI / arithmetic_geometric_mean(sqrt(stiffness), sqrt(margin));
    if (margin < 0)
        return M_PI / arithmetic_geometric_mean(sqrt(stiffness - margin), sqrt(-margin));
    return INFINITY;
}

double motion_measured_period(const Motion *motion)
{
    assert(motion->kind == &MOTION_SIMPLE);
    return ((const SimpleMotion *)motion)->measured_period;
}

/* Times the passages through the bottom in the direction of its start, which is
 * the only one that a rotation has. Their own clock keeps its digits however long the run. */
static void time_passages(Motion *motion, const RodStep *step)
{
    SimpleMotion *self = (SimpleMotion *)motion;
    const double *rod = self->rods.start.rod[UPPER];
    const double *velocity = self->rods.start.velocity[UPPER];
    double sense = velocity[RIGHT] * rod[DOWN] < velocity[DOWN] * rod[RIGHT] ? -1 : 1;
    double sine[TAYLOR_MAX_ORDER + 1];
    for (int k = 0; k <= step->order; k++)
        sine[k] = sense * step->rod[k][UPPER][RIGHT];

    double roots[MAX_PASSAGES];
    int count =
        roots_rising(sine, step->order, sense * step->end.rod[UPPER][RIGHT], roots, MAX_PASSAGES);
    for (int i = 0; i < count; i++) {
        if (rod_step_at(step, roots[i]).rod[UPPER][DOWN] < 0) /* over the top */
            continue;
        double elapsed = roots[i] * step->duration * motion->scaled.time_unit;
        self->measured_period = self->since_passage + elapsed;
        self->since_passage = -elapsed;
    }
    self->since_passage += step->duration * motion->scaled.time_unit;
}

static bool start_simple(Motion *motion, const double *variables, PendulumError *error)
{
    double theta = variables[0], omega = variables[1];
    /* So that the lower rod's values are within every limit, and set no scale. */
    motion->model.mass2 = motion->model.mass1;
    motion->model.length2 = motion->model.length1;
    if (!model_check_basic(&motion->model, motion->kind->name, error) ||
        !check_angle("theta", theta, error) || !check_finite("omega", omega, error))
        return false;

    motion->start = (PendulumState){.theta1 = pendulum_wrap_angle(theta), .omega1 = omega};
    Direction rod = direction_of(motion->start.theta1);
    Rods rods = {.rod = {{rod.sin, rod.cos}}, .velocity = {{omega * rod.cos, -omega * rod.sin}}};
    return rod_motion_start((RodMotion *)motion, &rods, error);
}

static void update_state(Motion *motion)
{
    const Rods *now = &((const RodMotion *)motion)->now;
    const double *rod = now->rod[UPPER];
    const double *velocity = now->velocity[UPPER];
    double omega = velocity[RIGHT] * rod[DOWN] - velocity[DOWN] * rod[RIGHT];
    motion->now.state.theta1 = pendulum_wrap_angle(atan2(rod[RIGHT], rod[DOWN]));
    motion->now.state.omega1 = omega / motion->scaled.time_unit + 0.0;
}

static void rewind_simple(Motion *motion)
{
    SimpleMotion *self = (SimpleMotion *)motion;
    self->since_passage = self->measured_period = NAN;
    rod_motion_rewind(motion);
    update_state(motion);
}

static void advance_simple(MotionRun *run)
{
    rod_motion_advance(run, kernel_simple, time_passages);
    update_state(run->data);
}

static void read_simple(const Motion *motion, double *values)
{
    values[0] = motion->now.state.theta1;
    values[1] = motion->now.state.omega1;
    values[2] = motion->now.energy_error;
}

static Bobs simple_bobs(const Motion *motion)
{
    Model model = model_upper_rod(&motion->model);
    return model_bobs(&model, &motion->now.state);
}

const MotionKind MOTION_SIMPLE = {
    .name = "simple",
    .rods = 1,
    .variables = "theta,omega",
    .angles = 1,
    .derived = "energy_error",
    .size = sizeof(SimpleMotion),
    .start = start_simple,
    .rewind = rewind_simple,
    .advance = advance_simple,
    .read = read_simple,
    .bobs = simple_bobs,
};
