#include "mechanics.h"
#include "refuse.h"

#include <math.h>

/* Far beyond any system of units, yet no product of parameters overflows. */
static const double MIN_PARAMETER = 1e-40, MAX_PARAMETER = 1e40;
static const double MAX_RATIO = 1e3;
/* In units of pendulum_model_energy_unit(). */
static const double MIN_ENERGY = 1e-12, MAX_ENERGY = 1e9;

/* A value typed exactly at a limit must not be refused for a rounding error. */
static bool within(double value, double low, double high)
{
    return value >= low * (1 - 1e-12) && value <= high * (1 + 1e-12);
}

static bool check_parameter(const char *name, double value, PendulumError *error)
{
    if (!(value > 0))
        return refuse(error, "%s is %g, but must be greater than 0", name, value);
    if (!within(value, MIN_PARAMETER, MAX_PARAMETER))
        return refuse(error, "%s is %g, but must be between %g and %g", name, value, MIN_PARAMETER,
                      MAX_PARAMETER);
    return true;
}

static bool check_ratio(const char *name, double ratio, PendulumError *error)
{
    return within(ratio, 1 / MAX_RATIO, MAX_RATIO) ||
           refuse(error, "the ratio %s is %g, but must be between %g and %g", name, ratio,
                  1 / MAX_RATIO, MAX_RATIO);
}

PendulumModel pendulum_model_default(void)
{
    return (PendulumModel){.mass1 = 1, .mass2 = 1, .length1 = 1, .length2 = 1, .gravity = 1};
}

bool pendulum_model_equal(const PendulumModel *a, const PendulumModel *b)
{
    return a->mass1 == b->mass1 && a->mass2 == b->mass2 && a->length1 == b->length1 &&
           a->length2 == b->length2 && a->gravity == b->gravity && a->section == b->section;
}

bool pendulum_model_check(const PendulumModel *model, PendulumError *error)
{
    if ((unsigned)model->section > PENDULUM_SECTION_THETA1)
        return refuse(error, "there is no section %d", (int)model->section);
    if (!(model->gravity >= 0))
        return refuse(error, "gravity is %g, but must be 0 or more", model->gravity);
    return check_parameter("mass1", model->mass1, error) &&
           check_parameter("mass2", model->mass2, error) &&
           check_parameter("length1", model->length1, error) &&
           check_parameter("length2", model->length2, error) &&
           (model->gravity == 0 || check_parameter("gravity", model->gravity, error)) &&
           check_ratio("mass2 / mass1", model->mass2 / model->mass1, error) &&
           check_ratio("length2 / length1", model->length2 / model->length1, error);
}

bool pendulum_model_check_energy(const PendulumModel *model, double energy, PendulumError *error)
{
    double unit = pendulum_model_energy_unit(model);
    return energy == 0 || within(energy / unit, MIN_ENERGY, MAX_ENERGY) ||
           refuse(error, "the energy is %g, but must be 0 or between %g and %g", energy,
                  MIN_ENERGY * unit, MAX_ENERGY * unit);
}

bool pendulum_model_check_state(const PendulumModel *model, const PendulumState *state,
                                PendulumError *error)
{
    return check_angle("theta1", state->theta1, error) &&
           check_angle("theta2", state->theta2, error) &&
           check_finite("omega1", state->omega1, error) &&
           check_finite("omega2", state->omega2, error) &&
           pendulum_model_check_energy(model, pendulum_energy(model, state), error);
}

double pendulum_model_energy_unit(const PendulumModel *model)
{
    return model->mass1 * model->length1 * (model->gravity > 0 ? model->gravity : model->length1);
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

double pendulum_energy(const PendulumModel *model, const PendulumState *state)
{
    Pose pose = wrapped_pose(state);
    return pose_energy(model, &pose);
}

PendulumPair pendulum_momenta(const PendulumModel *model, const PendulumState *state)
{
    Pose pose = wrapped_pose(state);
    return pose_momenta(model, &pose);
}

PendulumPair pendulum_accelerations(const PendulumModel *model, const PendulumState *state)
{
    Pose pose = wrapped_pose(state);
    return pose_accelerations(model, &pose);
}
