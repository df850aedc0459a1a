#include "core/methods/taylor.h"
#include "core/model/error.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const Method *const METHODS[METHOD_COUNT] = {
    [PENDULUM_TAYLOR] = &METHOD_TAYLOR,
    [PENDULUM_LPA] = &METHOD_LPA,
    [PENDULUM_HEUN] = &METHOD_HEUN,
};

/* dT times the motion's rate. A shorter step is lost in the rounding of the clock. */
static const double MIN_STEP = 1e-10, MAX_STEP = 10;
static const double ENERGY_AGREEMENT = 1e-6; /* relative */

const Method *motion_method(const Motion *motion)
{
    return METHODS[motion->integrator.method];
}

const char *pendulum_method_name(PendulumMethod method)
{
    return (unsigned)method < METHOD_COUNT ? METHODS[method]->name : NULL;
}

bool pendulum_integrator_check(const PendulumIntegrator *integrator, PendulumError *error)
{
    double tolerance = integrator->tolerance;
    if (!pendulum_method_name(integrator->method))
        return set_error(error, "there is no method %d", (int)integrator->method);
    if (!(integrator->step >= 0 && isfinite(integrator->step)))
        return set_error(error, "dT is %g, but must be greater than 0", integrator->step);
    if (tolerance != 0 && !(tolerance >= TAYLOR_MIN_TOLERANCE && tolerance <= TAYLOR_MAX_TOLERANCE))
        return set_error(error, "the tolerance is %g, but must be between %g and %g", tolerance,
                         TAYLOR_MIN_TOLERANCE, TAYLOR_MAX_TOLERANCE);
    return true;
}

/* Radians per unit time of a rod of this length with this inertia: √E + 1 for unit values. */
static double swing_rate(double energy, double inertia, double gravity, double length)
{
    double rate = sqrt(energy / inertia) + sqrt(gravity / length);
    return rate > 0 ? rate : 1;
}

static double upper_rate(const Model *model, double energy)
{
    return swing_rate(energy, model->mass1 * model->length1 * model->length1, model->gravity,
                      model->length1);
}

Scaled motion_scale_units(const Model *model, double energy)
{
    double inertia = model->mass1 * model->length1 * model->length1;
    double time_unit = ldexp(1, -ilogb(upper_rate(model, energy)));
    return (Scaled){
        .model = {.mass1 = 1,
                  .mass2 = model->mass2 / model->mass1,
                  .length1 = 1,
                  .length2 = model->length2 / model->length1,
                  .gravity = model->gravity / model->length1 * time_unit * time_unit},
        .energy = energy / inertia * time_unit * time_unit,
        .time_unit = time_unit,
        .momentum_unit = inertia / time_unit,
    };
}

static bool resolve_integrator(PendulumIntegrator *integrator, double rate, PendulumError *error)
{
    if (!pendulum_integrator_check(integrator, error))
        return false;

    if (integrator->method == PENDULUM_TAYLOR) {
        integrator->step = 0;
        if (integrator->tolerance == 0)
            integrator->tolerance = TAYLOR_DEFAULT_TOLERANCE;
        return true;
    }

    integrator->tolerance = 0;
    if (integrator->step == 0)
        integrator->step = METHODS[integrator->method]->step_factor / rate;
    if (integrator->step * rate < MIN_STEP || integrator->step * rate > MAX_STEP)
        return set_error(error, "dT is %g, but for this motion must be between %g and %g",
                         integrator->step, MIN_STEP / rate, MAX_STEP / rate);
    return true;
}

static bool set_planar_start(Motion *motion, const PendulumState *start, double energy,
                             PendulumError *error)
{
    motion->start =
        (PendulumState){pendulum_wrap_angle(start->theta1), pendulum_wrap_angle(start->theta2),
                        start->omega1, start->omega2};
    motion->energy = energy;
    motion->scaled = motion_scale_units(&motion->model, energy);
    return resolve_integrator(&motion->integrator, upper_rate(&motion->model, energy), error);
}

static bool start_planar(Motion *motion, const double *variables, PendulumError *error)
{
    PendulumState start = {variables[0], variables[1], variables[2], variables[3]};
    return model_check(&motion->model, error) && model_check_state(&motion->model, &start, error) &&
           set_planar_start(motion, &start, model_energy(&motion->model, &start), error);
}

static void rewind_planar(Motion *motion)
{
    PendulumState scaled = motion->start;
    scaled.omega1 *= motion->scaled.time_unit;
    scaled.omega2 *= motion->scaled.time_unit;
    motion_method(motion)->begin(&scaled, motion->now.step_variables);
}

static void read_planar(const Motion *motion, double *values)
{
    const PendulumState *state = &motion->now.state;
    PendulumPair momenta = model_momenta(&motion->model, state);
    const double row[] = {state->theta1, state->theta2, state->omega1,           state->omega2,
                          momenta.upper, momenta.lower, motion->now.energy_error};
    memcpy(values, row, sizeof row);
}

static Bobs planar_bobs(const Motion *motion)
{
    return model_bobs(&motion->model, &motion->now.state);
}

const MotionKind MOTION_PLANAR = {
    .name = "planar",
    .rods = 2,
    .variables = "theta1,theta2,omega1,omega2",
    .angles = 2,
    .derived = "L1,L2,energy_error",
    .size = sizeof(Motion),
    .start = start_planar,
    .rewind = rewind_planar,
    .read = read_planar,
    .bobs = planar_bobs,
};

static Motion *allocate(const MotionKind *kind, const Model *model,
                        const PendulumIntegrator *integrator, PendulumError *error)
{
    Motion *motion = calloc(1, kind->size);
    if (motion)
        *motion = (Motion){kind, *model, *integrator};
    else
        set_error(error, "out of memory");
    return motion;
}

static Motion *finish(Motion *motion, bool has_start)
{
    if (!has_start) {
        motion_free(motion);
        return NULL;
    }
    motion_rewind(motion);
    return motion;
}

Motion *motion_new_of_kind(const MotionKind *kind, const Model *model,
                           const PendulumIntegrator *integrator, const double *variables,
                           PendulumError *error)
{
    Motion *motion = allocate(kind, model, integrator, error);
    return finish(motion, motion && kind->start(motion, variables, error));
}

Motion *motion_new(const Model *model, const PendulumIntegrator *integrator,
                   const PendulumState *start, PendulumError *error)
{
    const double variables[] = {start->theta1, start->theta2, start->omega1, start->omega2};
    return motion_new_of_kind(&MOTION_PLANAR, model, integrator, variables, error);
}

Motion *motion_new_on_section(const Model *model, const PendulumIntegrator *integrator,
                              double energy, PendulumPoint start, PendulumError *error)
{
    PendulumState state;
    if (!model_section_state(model, energy, start, &state, error))
        return NULL;
    Motion *motion = allocate(&MOTION_PLANAR, model, integrator, error);
    return finish(motion, motion && set_planar_start(motion, &state, energy, error));
}

Motion *motion_recreate(const Model *model, const PendulumIntegrator *integrator,
                        const PendulumState *start, double energy, PendulumError *error)
{
    double own_energy = model_energy(model, start);
    if (own_energy == energy) {
        Motion *motion = motion_new(model, integrator, start, error);
        if (motion)
            return motion;
    }
    if (!(fabs(own_energy - energy) <= ENERGY_AGREEMENT * energy)) {
        set_error(error, "the start has energy %g, but must have %g", own_energy, energy);
        return NULL;
    }

    /* Nothing but the start differs between trajectories of one energy. */
    Motion *motion = motion_new_on_section(model, integrator, energy, (PendulumPoint){0, 0}, error);
    if (motion) {
        motion->start = *start;
        motion_rewind(motion);
    }
    return motion;
}

Motion *motion_copy(const Motion *motion)
{
    Motion *copy = malloc(motion->kind->size);
    return copy ? memcpy(copy, motion, motion->kind->size) : NULL;
}

void motion_free(Motion *motion)
{
    free(motion);
}

const MotionKind *motion_kind(const Motion *motion)
{
    return motion->kind;
}

const Model *motion_model(const Motion *motion)
{
    return &motion->model;
}

const PendulumIntegrator *motion_integrator(const Motion *motion)
{
    return &motion->integrator;
}

const PendulumState *motion_start(const Motion *motion)
{
    return &motion->start;
}

double motion_energy(const Motion *motion)
{
    return motion->energy;
}

bool motion_start_point(const Motion *motion, PendulumPoint *point)
{
    assert(motion->kind == &MOTION_PLANAR);
    const PendulumState *start = &motion->start;
    PendulumPair momenta = model_momenta(&motion->model, start);
    if (motion->model.section == PENDULUM_SECTION_THETA1) {
        *point = (PendulumPoint){start->theta2, momenta.lower};
        return start->theta1 == 0 && start->omega1 > 0;
    }
    *point = (PendulumPoint){start->theta1, momenta.upper};
    return start->theta2 == 0 && start->omega2 > 0;
}

double motion_patience(const Motion *motion)
{
    const Model *model = &motion->model;
    if (motion->energy == 0)
        return 0;

    /* The slowest swing is that of the stretched pendulum. */
    return motion_method(motion)->patience / swing_rate(motion->energy,
                                                        model_stretched_inertia(model),
                                                        model->gravity, model_reach(model));
}

const PendulumCheckpoint *motion_now(const Motion *motion)
{
    return &motion->now;
}

void motion_restore(Motion *motion, const PendulumCheckpoint *checkpoint)
{
    assert(motion->kind == &MOTION_PLANAR);
    motion->now = *checkpoint;
}

void motion_rewind(Motion *motion)
{
    motion->now = (PendulumCheckpoint){.state = motion->start, .step = motion->integrator.step};
    motion->kind->rewind(motion);
}

void motion_restart_at(Motion *motion, double time, uint64_t crossings)
{
    motion_rewind(motion);
    motion->now.time = motion->now.step_start_time = motion->now.last_crossing_time = time;
    motion->now.crossings = crossings;
}

MotionSample motion_sample(const Motion *motion)
{
    return (MotionSample){motion->now.time, motion->now.state, motion->kind->bobs(motion)};
}

void motion_read(const Motion *motion, double values[MOTION_MAX_VALUES])
{
    motion->kind->read(motion, values);
}
