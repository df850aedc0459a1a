/* What follows from a model's parameters: its constants, its time scales, and a state's energy. */
#include "core/model/mechanics.h"

#include <float.h>
#include <math.h>

Mechanics model_mechanics(const Model *model)
{
    Arm upper = model_arm(model, 1), lower = model_arm(model, 2);
    double share = upper.center / upper.length;
    Mechanics m = {
        .mass1 = upper.mass * share * share + upper.inertia / (upper.length * upper.length),
        .weighing = upper.mass * share,
        .mass2 = lower.mass,
        .length1 = upper.length,
        .length2 = fabs(lower.center),
        .leverage = copysign(1, lower.center),
        .gravity = model->gravity,
        .friction1 = model->friction1,
        .friction2 = model->friction2,
    };
    if (lower.inertia > 0) {
        m.length2 = sqrt(lower.center * lower.center + lower.inertia / lower.mass);
        m.leverage = lower.center / m.length2;
        m.spinning = lower.inertia / (m.length2 * m.length2);
    }
    /* A counterweight that balances the upper arm must not tip it by a rounding error. */
    if (fabs(m.weighing + m.mass2) <= 8 * DBL_EPSILON * m.mass2)
        m.weighing = -m.mass2;
    return m;
}

double mechanics_conditioning(const Mechanics *m)
{
    return mechanics_joint_mass(m, 0) / (m->mass1 + m->mass2);
}

/* An arm turns at √(2 E / I) at most, where I is its inertia with the other arm in line and free to
 * yield. It whips through that pose within an angle of √conditioning. The squared frequencies of
 * the two small swings add up to `swings`. */
double mechanics_fastest_rate(const Mechanics *m, double energy)
{
    ModelConstants k = mechanics_constants(m);
    double conditioning = mechanics_conditioning(m);
    double swings = (k.weight1 / k.inertia1 + k.weight2 / k.inertia2) / conditioning;
    return sqrt(2 * energy / fmin(k.inertia1, k.inertia2)) / conditioning + sqrt(swings);
}

/* The trace of the inverse inertia times the friction, in the pose where it is largest. */
double mechanics_friction_rate(const Mechanics *m)
{
    ModelConstants k = mechanics_constants(m);
    double joint = 1 / k.inertia1 + (1 + 2 * fabs(k.coupling) / k.inertia1) / k.inertia2;
    return (m->friction1 / k.inertia1 + m->friction2 * joint) / mechanics_conditioning(m);
}

ModelConstants model_constants(const Model *model)
{
    Mechanics m = model_mechanics(model);
    return mechanics_constants(&m);
}

double model_upright_energy(const Model *model)
{
    return model_energy(model, &(PendulumState){M_PI, M_PI, 0, 0});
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
    Mechanics m = model_mechanics(model);
    double reach = m.length1 + fabs(m.leverage) * m.length2;
    return m.mass1 * m.length1 * m.length1 + m.mass2 * reach * reach +
           m.spinning * m.length2 * m.length2;
}

double model_frequency(const Model *model)
{
    return model->gravity > 0 ? sqrt(model->gravity / model->length1) : 1;
}

/* Of the simple pendulums that swing as each arm does while the other keeps its direction, or 0
 * for an arm that is balanced. */
static PendulumPair swing_lengths(const Mechanics *m)
{
    double weighing = m->weighing + m->mass2;
    return (PendulumPair){weighing > 0 ? m->length1 * ((m->mass1 + m->mass2) / weighing) : 0,
                          m->leverage > 0 ? m->length2 / m->leverage : 0};
}

double model_slowest_rate(const Model *model, double energy)
{
    Mechanics m = model_mechanics(model);
    PendulumPair lengths = swing_lengths(&m);
    double length = lengths.upper + lengths.lower;
    return sqrt(energy / model_stretched_inertia(model)) +
           (length > 0 ? sqrt(m.gravity / length) : 0);
}

double model_fastest_rate(const Model *model, double energy)
{
    Mechanics m = model_mechanics(model);
    return mechanics_fastest_rate(&m, energy) + mechanics_friction_rate(&m);
}

double model_rate_squared(const Model *model, double energy)
{
    Mechanics m = model_mechanics(model);
    PendulumPair lengths = swing_lengths(&m);
    double swing = fmax(lengths.upper, lengths.lower);
    double length = fmax(m.length1, m.length2);
    return fmax(swing > 0 ? m.gravity / swing : 0,
                energy / (3 * (m.mass1 + m.mass2) * length * length));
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
    Mechanics m = model_mechanics(model);
    Pose pose = wrapped_pose(state);
    return pose_energy(&m, &pose);
}

PendulumPair model_momenta(const Model *model, const PendulumState *state)
{
    Mechanics m = model_mechanics(model);
    Pose pose = wrapped_pose(state);
    return pose_momenta(&m, &pose);
}

PendulumPair model_accelerations(const Model *model, const PendulumState *state)
{
    Mechanics m = model_mechanics(model);
    Pose pose = wrapped_pose(state);
    return pose_accelerations(&m, &pose);
}
