#include "core/model/error.h"
#include "core/model/mechanics.h"

#include <assert.h>
#include <math.h>
#include <string.h>

/* Far beyond any system of units, yet no product of parameters overflows. */
static const double MIN_PARAMETER = 1e-40, MAX_PARAMETER = 1e40;
static const double MAX_RATIO = 1e3;
/* In units of model_energy_unit(). */
static const double MIN_ENERGY = 1e-12, MAX_ENERGY = 1e9;

/* A value typed exactly at a limit must not be rejected for a rounding error. */
static bool within(double value, double low, double high)
{
    return value >= low * (1 - 1e-12) && value <= high * (1 + 1e-12);
}

static bool check_parameter(const ModelParameter *parameter, double value, PendulumError *error)
{
    const char *name = parameter->name;
    if (parameter->range == RANGE_NOT_NEGATIVE && !(value > 0))
        return value == 0 || set_error(error, "%s is %g, but must be 0 or more", name, value);
    if (!(value > 0))
        return set_error(error, "%s is %g, but must be greater than 0", name, value);
    return within(value, MIN_PARAMETER, MAX_PARAMETER) ||
           set_error(error, "%s is %g, but must be between %g and %g", name, value, MIN_PARAMETER,
                     MAX_PARAMETER);
}

static bool check_ratio(const char *name, double ratio, PendulumError *error)
{
    return within(ratio, 1 / MAX_RATIO, MAX_RATIO) ||
           set_error(error, "the ratio %s is %g, but must be between %g and %g", name, ratio,
                     1 / MAX_RATIO, MAX_RATIO);
}

const ModelParameter MODEL_PARAMETERS[MODEL_PARAMETER_COUNT] = {
#define PARAMETER(name, ...) {#name, __VA_ARGS__, offsetof(Model, name)},
    MODEL_ROWS(PARAMETER)
#undef PARAMETER
};

double model_get(const Model *model, int parameter)
{
    assert(parameter >= 0 && parameter < MODEL_PARAMETER_COUNT);
    return *(const double *)((const char *)model + MODEL_PARAMETERS[parameter].offset);
}

void model_set(Model *model, int parameter, double value)
{
    assert(parameter >= 0 && parameter < MODEL_PARAMETER_COUNT);
    *(double *)((char *)model + MODEL_PARAMETERS[parameter].offset) = value;
}

bool model_lists_parameter(const Model *model, int parameter)
{
    return parameter < MODEL_BASIC_PARAMETER_COUNT ||
           model_get(model, parameter) != MODEL_PARAMETERS[parameter].default_value;
}

int model_find_parameter(const char *name)
{
    for (int i = 0; i < MODEL_PARAMETER_COUNT; i++) {
        if (strcmp(name, MODEL_PARAMETERS[i].name) == 0)
            return i;
    }
    return -1;
}

Model model_default(void)
{
    Model model = {.section = PENDULUM_SECTION_THETA2};
    for (int i = 0; i < MODEL_PARAMETER_COUNT; i++)
        model_set(&model, i, MODEL_PARAMETERS[i].default_value);
    return model;
}

bool model_equal(const Model *a, const Model *b)
{
    for (int i = 0; i < MODEL_PARAMETER_COUNT; i++) {
        if (model_get(a, i) != model_get(b, i))
            return false;
    }
    return a->section == b->section;
}

bool model_check(const Model *model, PendulumError *error)
{
    if ((unsigned)model->section > PENDULUM_SECTION_THETA1)
        return set_error(error, "there is no section %d", (int)model->section);
    for (int i = 0; i < MODEL_PARAMETER_COUNT; i++) {
        if (!check_parameter(&MODEL_PARAMETERS[i], model_get(model, i), error))
            return false;
    }
    return check_ratio("mass2 / mass1", model->mass2 / model->mass1, error) &&
           check_ratio("length2 / length1", model->length2 / model->length1, error);
}

bool model_check_energy(const Model *model, double energy, PendulumError *error)
{
    double unit = model_energy_unit(model);
    return energy == 0 || within(energy / unit, MIN_ENERGY, MAX_ENERGY) ||
           set_error(error, "the energy is %g, but must be 0 or between %g and %g", energy,
                     MIN_ENERGY * unit, MAX_ENERGY * unit);
}

bool model_check_state(const Model *model, const PendulumState *state, PendulumError *error)
{
    return check_angle("theta1", state->theta1, error) &&
           check_angle("theta2", state->theta2, error) &&
           check_finite("omega1", state->omega1, error) &&
           check_finite("omega2", state->omega2, error) &&
           model_check_energy(model, model_energy(model, state), error);
}

double model_energy_unit(const Model *model)
{
    return model->mass1 * model->length1 * (model->gravity > 0 ? model->gravity : model->length1);
}

double model_reach(const Model *model)
{
    return model->length1 + model->length2;
}

double model_stretched_inertia(const Model *model)
{
    double reach = model_reach(model);
    return model->mass1 * model->length1 * model->length1 + model->mass2 * reach * reach;
}

double model_frequency(const Model *model)
{
    return model->gravity > 0 ? sqrt(model->gravity / model->length1) : 1;
}

double model_rate_squared(const Model *model, double energy)
{
    double length = fmax(model->length1, model->length2);
    return fmax(model->gravity / length,
                energy / (3 * (model->mass1 + model->mass2) * length * length));
}

Model model_upper_rod(const Model *model)
{
    Model upper = *model;
    upper.mass2 = upper.length2 = 0;
    return upper;
}

Bobs model_bobs(const Model *model, const PendulumState *state)
{
    Pose pose = pose_of(state);
    double x = model->length1 * pose.upper.sin;
    double z = -model->length1 * pose.upper.cos;
    return (Bobs){
        {{x, 0, z}, {x + model->length2 * pose.lower.sin, 0, z - model->length2 * pose.lower.cos}}};
}

double pendulum_wrap_angle(double angle)
{
    double wrapped = remainder(angle, 2 * M_PI);
    return wrapped == -M_PI ? M_PI : wrapped + 0.0; /* adding 0 turns −0 into 0 */
}

static Pose wrapped_pose(const PendulumState *state)
{
    return pose_of(&(PendulumState){pendulum_wrap_angle(state->theta1),
                                    pendulum_wrap_angle(state->theta2), state->omega1,
                                    state->omega2});
}

double model_energy(const Model *model, const PendulumState *state)
{
    Pose pose = wrapped_pose(state);
    return pose_energy(model, &pose);
}

PendulumPair model_momenta(const Model *model, const PendulumState *state)
{
    Pose pose = wrapped_pose(state);
    return pose_momenta(model, &pose);
}

PendulumPair model_accelerations(const Model *model, const PendulumState *state)
{
    Pose pose = wrapped_pose(state);
    return pose_accelerations(model, &pose);
}
