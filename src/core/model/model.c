/* The table of parameters, and their limits. */
#include "core/model/conventions.h"
#include "core/model/error.h"
#include "core/model/mechanics.h"

#include <assert.h>
#include <math.h>
#include <string.h>

/* Far beyond any system of units, yet no product of parameters overflows. */
static const double MIN_PARAMETER = 1e-40, MAX_PARAMETER = 1e40;
static const double MAX_RATIO = 1e3;
/* Arms may go somewhat further than point masses at that ratio, so that bars fit too. */
static const double MAX_GYRATION = 1e4, MIN_CONDITIONING = 1e-4;
/* In units of model_energy_unit(). */
static const double MIN_ENERGY = 1e-12, MAX_ENERGY = 1e9;

/* A value typed exactly at a limit must not be rejected for a rounding error. */
static bool within(double value, double low, double high)
{
    return value >= low * (1 - 1e-12) && value <= high * (1 + 1e-12);
}

static double shape_center(ModelShape shape, double mass, double length)
{
    return shape == SHAPE_BARS ? length / 2 : length;
}

static double shape_inertia(ModelShape shape, double mass, double length)
{
    return shape == SHAPE_BARS ? mass * length * length / 12 : 0;
}

const char *const MODEL_SECTION_NAMES[] = {
    [PENDULUM_SECTION_THETA2] = "theta2", [PENDULUM_SECTION_THETA1] = "theta1", NULL};
const char *const MODEL_SHAPE_NAMES[] = {[SHAPE_BOBS] = "bobs", [SHAPE_BARS] = "bars", NULL};

const ModelParameter MODEL_PARAMETERS[MODEL_PARAMETER_COUNT] = {
#define PARAMETER(name, ...) {#name, __VA_ARGS__, .offset = offsetof(Model, name)},
    MODEL_BASIC_ROWS(PARAMETER) MODEL_OPTIONAL_ROWS(PARAMETER)
#undef PARAMETER
};

static double *member(const Model *model, int parameter)
{
    assert(parameter >= 0 && parameter < MODEL_PARAMETER_COUNT);
    return (double *)((const char *)model + MODEL_PARAMETERS[parameter].offset);
}

static double default_for(const Model *model, int parameter, ModelShape shape)
{
    const ModelParameter *row = &MODEL_PARAMETERS[parameter];
    if (!row->of_shape)
        return row->default_value;
    return row->rod == 1 ? row->of_shape(shape, model->mass1, model->length1)
                         : row->of_shape(shape, model->mass2, model->length2);
}

/* An optional member that is set to 0 holds −0. */
bool model_is_set(const Model *model, int parameter)
{
    double value = *member(model, parameter);
    return parameter < MODEL_BASIC_PARAMETER_COUNT || value != 0 || signbit(value);
}

void model_set(Model *model, int parameter, double value)
{
    *member(model, parameter) =
        parameter >= MODEL_BASIC_PARAMETER_COUNT && value == 0 ? -0.0 : value;
}

double model_get(const Model *model, int parameter)
{
    return model_is_set(model, parameter) ? *member(model, parameter) + 0.0
                                          : default_for(model, parameter, model->shape);
}

bool model_lists_parameter(const Model *model, int parameter)
{
    return parameter < MODEL_BASIC_PARAMETER_COUNT ||
           model_get(model, parameter) != default_for(model, parameter, SHAPE_BOBS);
}

int model_find_parameter(const char *name)
{
    for (int i = 0; i < MODEL_PARAMETER_COUNT; i++) {
        if (strcmp(name, MODEL_PARAMETERS[i].name) == 0)
            return i;
    }
    return -1;
}

Arm model_arm(const Model *model, int rod)
{
    assert(rod == 1 || rod == 2);
    if (rod == 1)
        return (Arm){model->mass1, model->length1, model_get(model, PARAMETER_center1),
                     model_get(model, PARAMETER_inertia1)};
    return (Arm){model->mass2, model->length2, model_get(model, PARAMETER_center2),
                 model_get(model, PARAMETER_inertia2)};
}

Model model_default(void)
{
    Model model = {.section = PENDULUM_SECTION_THETA2};
    for (int i = 0; i < MODEL_BASIC_PARAMETER_COUNT; i++)
        model_set(&model, i, MODEL_PARAMETERS[i].default_value);
    return model;
}

Model model_with_shape(const Model *model, ModelShape shape)
{
    Model shaped = *model;
    shaped.shape = shape;
    for (int i = 0; i < MODEL_PARAMETER_COUNT; i++) {
        if (MODEL_PARAMETERS[i].of_shape)
            *member(&shaped, i) = 0;
    }
    return shaped;
}

Model model_infer_shape(const Model *model)
{
    Model bars = model_with_shape(model, SHAPE_BARS);
    if (model_equal(model, &bars))
        return bars;
    Model bobs = model_with_shape(model, SHAPE_BOBS);
    for (int i = 0; i < MODEL_PARAMETER_COUNT; i++) {
        if (model_lists_parameter(model, i))
            model_set(&bobs, i, model_get(model, i));
    }
    return bobs;
}

Model model_with_friction_of(const Model *model, const Model *source)
{
    Model result = *model;
    for (int i = 0; i < MODEL_PARAMETER_COUNT; i++) {
        if (MODEL_PARAMETERS[i].dissipates)
            *member(&result, i) = *member(source, i);
    }
    return result;
}

Model model_without_friction(const Model *model)
{
    return model_with_friction_of(model, &(Model){0});
}

Model model_upper_rod(const Model *model)
{
    return (Model){.mass1 = model->mass1, .length1 = model->length1, .gravity = model->gravity};
}

/* −1 if there is none. */
static int find_friction(const Model *model)
{
    for (int i = 0; i < MODEL_PARAMETER_COUNT; i++) {
        if (MODEL_PARAMETERS[i].dissipates && model_get(model, i) != 0)
            return i;
    }
    return -1;
}

bool model_has_friction(const Model *model)
{
    return find_friction(model) >= 0;
}

bool model_equal(const Model *a, const Model *b)
{
    for (int i = 0; i < MODEL_PARAMETER_COUNT; i++) {
        if (model_get(a, i) != model_get(b, i))
            return false;
    }
    return a->section == b->section;
}

bool state_equal(const PendulumState *a, const PendulumState *b)
{
    return a->theta1 == b->theta1 && a->theta2 == b->theta2 && a->omega1 == b->omega1 &&
           a->omega2 == b->omega2;
}

static bool check_parameter(const Model *model, int parameter, PendulumError *error)
{
    const ModelParameter *row = &MODEL_PARAMETERS[parameter];
    double value = model_get(model, parameter);
    if (value == 0 && row->range != RANGE_POSITIVE)
        return true;
    if (!(value > 0) && row->range != RANGE_ANY)
        return set_error(error, "%s is %g, but must be %s", row->name, value,
                         row->range == RANGE_POSITIVE ? "greater than 0" : "0 or more");
    /* An inertia is a product of three parameters; check_arms() limits it. */
    if (row->of_shape)
        return check_finite(row->name, value, error);
    return within(fabs(value), MIN_PARAMETER, MAX_PARAMETER) ||
           set_error(error, "%s is %g, but must be between %g and %g", row->name, value,
                     MIN_PARAMETER, MAX_PARAMETER);
}

static bool check_ratio(const char *name, double ratio, PendulumError *error)
{
    return within(ratio, 1 / MAX_RATIO, MAX_RATIO) ||
           set_error(error, "the ratio %s is %g, but must be between %g and %g", name, ratio,
                     1 / MAX_RATIO, MAX_RATIO);
}

static bool check_gyration(int rod, double ratio, double least, PendulumError *error)
{
    return within(ratio, least, MAX_GYRATION) ||
           set_error(error,
                     "center%d and inertia%d put the arm's mass %g times length1 from its hinge "
                     "(its radius of gyration), but that must be between %g and %g",
                     rod, rod, ratio, least, MAX_GYRATION);
}

/* Point masses within the limits always pass. */
static bool check_arms(const Model *model, PendulumError *error)
{
    Mechanics m = model_mechanics(model);
    if (!check_gyration(1, sqrt(m.mass1 / model->mass1), 0, error) ||
        !check_gyration(2, m.length2 / m.length1, 1 / MAX_GYRATION, error))
        return false;
    if (!within(mechanics_conditioning(&m), MIN_CONDITIONING, 1))
        return set_error(error,
                         "with the arms in line, nothing resists a bend: 1 - C²/AB is %g, but must "
                         "be at least %g; give an arm more inertia",
                         mechanics_conditioning(&m), MIN_CONDITIONING);
    if (m.gravity > 0 && m.weighing + m.mass2 < 0)
        return set_error(
            error,
            "center1 is %g, but must be at least %g, or the upper arm would rest pointing up",
            model_arm(model, 1).center, -m.mass2 / model->mass1 * m.length1);
    return m.gravity == 0 || m.leverage >= 0 ||
           set_error(
               error,
               "center2 is %g, but must be 0 or more, or the lower arm would rest pointing up",
               model_arm(model, 2).center);
}

bool model_check(const Model *model, PendulumError *error)
{
    if ((unsigned)model->section > PENDULUM_SECTION_THETA1)
        return set_error(error, "there is no section %d", (int)model->section);
    for (int i = 0; i < MODEL_PARAMETER_COUNT; i++) {
        if (!check_parameter(model, i, error))
            return false;
    }
    return check_ratio("mass2 / mass1", model->mass2 / model->mass1, error) &&
           check_ratio("length2 / length1", model->length2 / model->length1, error) &&
           check_arms(model, error);
}

bool model_check_conservative(const Model *model, PendulumError *error)
{
    int friction = find_friction(model);
    return model_check(model, error) &&
           (friction < 0 ||
            set_error(error,
                      "%s is %g, but a map, an orbit or an exponent needs constant energy, and so "
                      "no friction",
                      MODEL_PARAMETERS[friction].name, model_get(model, friction)));
}

bool model_check_basic(const Model *model, const char *kind, PendulumError *error)
{
    for (int i = MODEL_BASIC_PARAMETER_COUNT; i < MODEL_PARAMETER_COUNT; i++) {
        if (model_lists_parameter(model, i))
            return set_error(error,
                             "%s is %g, but the %s pendulum has only point masses, and no friction",
                             MODEL_PARAMETERS[i].name, model_get(model, i), kind);
    }
    return model_check(model, error);
}

bool model_check_energy(const Model *model, double energy, PendulumError *error)
{
    if (energy < 0 && !model_check_above_rest(model, energy, error))
        return false;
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
