#include "core/methods/methods.h"
#include "core/methods/motion-private.h"
#include "core/methods/taylor.h"
#include "core/model/error.h"

#include <math.h>
#include <stdlib.h>

static const Method *const METHODS[METHOD_COUNT] = {
    [PENDULUM_TAYLOR] = &METHOD_TAYLOR,
    [PENDULUM_LPA] = &METHOD_LPA,
    [PENDULUM_HEUN] = &METHOD_HEUN,
};

/* dT times the motion's rate. A shorter step is lost in the rounding of the clock. */
static const double MIN_STEP = 1e-10, MAX_STEP = 10;

const Method *motion_method(const Motion *data)
{
    return METHODS[data->integrator.method];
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

static Motion *create(const Model *model, const PendulumIntegrator *integrator,
                      const PendulumState *start, double energy, PendulumError *error)
{
    Motion data = {
        .model = *model,
        .integrator = *integrator,
        .start = {pendulum_wrap_angle(start->theta1), pendulum_wrap_angle(start->theta2),
                  start->omega1, start->omega2},
        .energy = energy,
        .scaled = motion_scale_units(model, energy),
    };
    if (!resolve_integrator(&data.integrator, upper_rate(model, energy), error))
        return NULL;
    motion_rewind(&data);

    Motion *copy = motion_copy(&data);
    if (!copy)
        set_error(error, "out of memory");
    return copy;
}

Motion *motion_new(const Model *model, const PendulumIntegrator *integrator,
                   const PendulumState *start, PendulumError *error)
{
    if (!model_check(model, error) || !model_check_state(model, start, error))
        return NULL;
    return create(model, integrator, start, model_energy(model, start), error);
}

Motion *motion_new_on_section(const Model *model, const PendulumIntegrator *integrator,
                              double energy, PendulumPoint start, PendulumError *error)
{
    PendulumState state;
    if (!model_section_state(model, energy, start, &state, error))
        return NULL;
    return create(model, integrator, &state, energy, error);
}

Motion *motion_copy(const Motion *data)
{
    Motion *copy = malloc(sizeof *copy);
    if (copy)
        *copy = *data;
    return copy;
}

void motion_free(Motion *data)
{
    free(data);
}

const Model *motion_model(const Motion *data)
{
    return &data->model;
}

const PendulumIntegrator *motion_integrator(const Motion *data)
{
    return &data->integrator;
}

const PendulumState *motion_start(const Motion *data)
{
    return &data->start;
}

double motion_energy(const Motion *data)
{
    return data->energy;
}

bool motion_start_point(const Motion *data, PendulumPoint *point)
{
    const PendulumState *start = &data->start;
    PendulumPair momenta = model_momenta(&data->model, start);
    if (data->model.section == PENDULUM_SECTION_THETA1) {
        *point = (PendulumPoint){start->theta2, momenta.lower};
        return start->theta1 == 0 && start->omega1 > 0;
    }
    *point = (PendulumPoint){start->theta1, momenta.upper};
    return start->theta2 == 0 && start->omega2 > 0;
}

double motion_patience(const Motion *data)
{
    const Model *model = &data->model;
    if (data->energy == 0)
        return 0;

    /* The slowest swing is that of the stretched pendulum. */
    double reach = model->length1 + model->length2;
    double inertia = model->mass1 * model->length1 * model->length1 + model->mass2 * reach * reach;
    return motion_method(data)->patience / swing_rate(data->energy, inertia, model->gravity, reach);
}

const PendulumCheckpoint *motion_now(const Motion *data)
{
    return &data->now;
}

void motion_restore(Motion *data, const PendulumCheckpoint *checkpoint)
{
    data->now = *checkpoint;
}

void motion_rewind(Motion *data)
{
    PendulumState scaled = data->start;
    scaled.omega1 *= data->scaled.time_unit;
    scaled.omega2 *= data->scaled.time_unit;

    data->now = (PendulumCheckpoint){.state = data->start, .step = data->integrator.step};
    motion_method(data)->begin(&scaled, data->now.step_variables);
}
