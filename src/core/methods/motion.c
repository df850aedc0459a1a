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
/* The rate of friction over that of a swing. The first is where implicit steps become quicker than
 * the series. Past the second a fixed step would never arrive, and past the third numbers overflow.
 */
static const double STIFF_FRICTION = 300, MAX_FIXED_STEP_FRICTION = 1e4, MAX_FRICTION = 1e60;
/* Of the lighter arm's weight: a swing of about 1e-13 rad. */
static const double REST_ENERGY = 1e-26;
static const double ENERGY_AGREEMENT = 1e-6; /* relative */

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

/* Radians per unit time of the upper rod alone: √E + 1 for unit values. */
static double upper_rate(const Model *model, double energy)
{
    double rate = sqrt(energy / (model->mass1 * model->length1 * model->length1)) +
                  sqrt(model->gravity / model->length1);
    return rate > 0 ? rate : 1;
}

Scaled motion_scale_units(const Model *model, double energy)
{
    double inertia = model->mass1 * model->length1 * model->length1;
    double time_unit = ldexp(1, -ilogb(upper_rate(model, energy)));
    Mechanics m = model_mechanics(model);
    return (Scaled){
        .model = {.mass1 = m.mass1 / model->mass1,
                  .weighing = m.weighing / model->mass1,
                  .mass2 = m.mass2 / model->mass1,
                  .length1 = 1,
                  .length2 = m.length2 / m.length1,
                  .leverage = m.leverage,
                  .spinning = m.spinning / model->mass1,
                  .gravity = m.gravity / m.length1 * time_unit * time_unit,
                  .friction1 = m.friction1 / inertia * time_unit,
                  .friction2 = m.friction2 / inertia * time_unit},
        .energy = energy / inertia * time_unit * time_unit,
        .time_unit = time_unit,
        .momentum_unit = inertia / time_unit,
    };
}

double scaled_rest_energy(const Scaled *scaled)
{
    ModelConstants k = mechanics_constants(&scaled->model);
    double weight =
        k.weight1 > 0 && k.weight2 > 0 ? fmin(k.weight1, k.weight2) : fmax(k.weight1, k.weight2);
    return REST_ENERGY * (weight > 0 ? weight : scaled->energy);
}

/* The rate of friction over that of the slow swing, which it is left with when the energy falls. */
static double stiffness(const Motion *motion)
{
    if (!mechanics_has_friction(&motion->scaled.model) || motion->energy == 0)
        return 0;
    double swing = model_slowest_rate(&motion->model, 0);
    if (swing == 0)
        swing = model_slowest_rate(&motion->model, motion->energy);
    return mechanics_friction_rate(&motion->scaled.model) / (swing * motion->scaled.time_unit);
}

static bool resolve_taylor(Motion *motion, PendulumError *error)
{
    PendulumIntegrator *integrator = &motion->integrator;
    integrator->step = 0;
    if (integrator->tolerance == 0)
        integrator->tolerance = TAYLOR_DEFAULT_TOLERANCE;
    if (!mechanics_has_friction(&motion->scaled.model))
        return true;

    double ratio = stiffness(motion);
    motion->method = ratio > STIFF_FRICTION ? &METHOD_STIFF : &METHOD_DAMPED;
    return ratio <= MAX_FRICTION ||
           set_error(error,
                     "friction acts %g times as fast as the pendulum swings, but the limit is %g",
                     ratio, MAX_FRICTION);
}

static bool resolve_fixed_step(Motion *motion, PendulumError *error)
{
    PendulumIntegrator *integrator = &motion->integrator;
    const Method *method = motion->method;
    const Mechanics *scaled = &motion->scaled.model;
    if (stiffness(motion) > 0 &&
        mechanics_friction_rate(scaled) >
            MAX_FIXED_STEP_FRICTION * mechanics_fastest_rate(scaled, motion->scaled.energy))
        return set_error(error, "the friction is too strong for the fixed steps of %s; use taylor",
                         method->name);

    double rate = upper_rate(&motion->model, motion->energy);
    integrator->tolerance = 0;
    if (integrator->step == 0) {
        integrator->step = method->step_factor / rate;
        if (!motion_check_step(motion, NULL))
            integrator->step =
                fmax(method->short_phase / model_fastest_rate(&motion->model, motion->energy),
                     2 * MIN_STEP / rate);
    }
    if (integrator->step * rate < MIN_STEP || integrator->step * rate > MAX_STEP)
        return set_error(error, "dT is %g, but for this motion must be between %g and %g",
                         integrator->step, MIN_STEP / rate, MAX_STEP / rate);
    return true;
}

bool motion_check_step(const Motion *motion, PendulumError *warning)
{
    double step = motion->integrator.step;
    if (step == 0 || motion->energy == 0)
        return true;
    double longest =
        motion->method->longest_phase / model_fastest_rate(&motion->model, motion->energy);
    return step <= longest ||
           set_error(warning,
                     "dT is %g, which is too long for the fastest motion of this pendulum: "
                     "at energy %g, %s needs %.2g or less",
                     step, motion->energy, motion->method->name, 0.95 * longest);
}

static bool set_planar_start(Motion *motion, const PendulumState *start, double energy,
                             PendulumError *error)
{
    motion->start =
        (PendulumState){pendulum_wrap_angle(start->theta1), pendulum_wrap_angle(start->theta2),
                        start->omega1, start->omega2};
    motion->energy = energy;
    motion->scaled = motion_scale_units(&motion->model, energy);
    if (!pendulum_integrator_check(&motion->integrator, error))
        return false;
    motion->method = METHODS[motion->integrator.method];
    return motion->method == &METHOD_TAYLOR ? resolve_taylor(motion, error)
                                            : resolve_fixed_step(motion, error);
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
    motion->method->begin(&scaled, motion->now.step_variables);
}

static void read_planar(const Motion *motion, double *values)
{
    const PendulumState *state = &motion->now.state;
    PendulumPair momenta = model_momenta(&motion->model, state);
    const double row[] = {state->theta1,
                          state->theta2,
                          state->omega1,
                          state->omega2,
                          momenta.upper,
                          momenta.lower,
                          motion->now.energy_error,
                          model_energy(&motion->model, state)};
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
    .damped = "energy",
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

bool integrator_equal(const PendulumIntegrator *a, const PendulumIntegrator *b)
{
    return a->method == b->method && a->step == b->step && a->tolerance == b->tolerance;
}

const PendulumState *motion_start(const Motion *motion)
{
    return &motion->start;
}

double motion_energy(const Motion *motion)
{
    return motion->energy;
}

double motion_heat(const Motion *motion)
{
    if (!mechanics_has_friction(&motion->scaled.model))
        return 0;
    double total = motion->energy * (1 + motion->now.energy_error);
    return fmax(total - model_energy(&motion->model, &motion->now.state), 0);
}

bool motion_is_at_rest(const Motion *motion)
{
    return motion->energy == 0 || (mechanics_has_friction(&motion->scaled.model) &&
                                   model_energy(&motion->model, &motion->now.state) == 0);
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
    if (motion->energy == 0)
        return 0;
    return METHODS[motion->integrator.method]->patience /
           model_slowest_rate(&motion->model, motion->energy);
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
    return (MotionSample){motion->now.time, motion->now.state, motion->kind->bobs(motion),
                          motion_heat(motion)};
}

void motion_read(const Motion *motion, double values[MOTION_MAX_VALUES])
{
    motion->kind->read(motion, values);
}
