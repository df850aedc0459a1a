/* The pendulum's formulas in terms of rod directions, which is how the methods hold a state.
 * Those in masses and lengths would round differently in ModelConstants, and stored trajectories
 * depend on their bits. */
#pragma once

#include "core/model/direction.h"
#include "core/model/model.h"

typedef struct {
    Direction upper, lower;
    double omega1, omega2;
} Pose;

static inline Pose pose_of(const PendulumState *state)
{
    return (Pose){direction_of(state->theta1), direction_of(state->theta2), state->omega1,
                  state->omega2};
}

/* m1 v1²/2 + m2 v2²/2, with v2 split along and across v1: a sum of squares cannot cancel. */
static inline double pose_kinetic_energy(const Model *m, const Pose *pose)
{
    Direction bend = direction_between(pose->upper, pose->lower);
    double v1 = m->length1 * pose->omega1;
    double swing = m->length2 * pose->omega2;
    double along = v1 + swing * bend.cos;
    double across = swing * bend.sin;
    return (m->mass1 * v1 * v1 + m->mass2 * (along * along + across * across)) / 2;
}

static inline double pose_potential_energy(const Model *m, const Pose *pose)
{
    return m->gravity * ((m->mass1 + m->mass2) * m->length1 * direction_rise(pose->upper) +
                         m->mass2 * m->length2 * direction_rise(pose->lower));
}

static inline double pose_energy(const Model *m, const Pose *pose)
{
    return pose_kinetic_energy(m, pose) + pose_potential_energy(m, pose);
}

/* L1 = A ω1 + C ω2 c
 * L2 = B ω2 + C ω1 c      with c = cos(θ1 − θ2) */
static inline PendulumPair pose_momenta(const Model *m, const Pose *pose)
{
    ModelConstants k = model_constants(m);
    double coupling = k.coupling * direction_between(pose->upper, pose->lower).cos;
    return (PendulumPair){k.inertia1 * pose->omega1 + coupling * pose->omega2,
                          k.inertia2 * pose->omega2 + coupling * pose->omega1};
}

/* M l1 θ1'' + m2 l2 c θ2'' = −m2 l2 ω2² s − M g sin θ1 = f1
 * l1 c θ1'' +    l2   θ2'' =     l1 ω1² s −   g sin θ2 = f2
 * with s = sin(θ1 − θ2), M = m1 + m2 */
static inline PendulumPair pose_accelerations(const Model *m, const Pose *pose)
{
    Direction bend = direction_between(pose->upper, pose->lower);
    double total = m->mass1 + m->mass2;
    double f1 = -m->mass2 * m->length2 * pose->omega2 * pose->omega2 * bend.sin -
                total * m->gravity * pose->upper.sin;
    double f2 = m->length1 * pose->omega1 * pose->omega1 * bend.sin - m->gravity * pose->lower.sin;
    double determinant = m->mass1 + m->mass2 * bend.sin * bend.sin;
    return (PendulumPair){
        (f1 - m->mass2 * bend.cos * f2) / (m->length1 * determinant),
        (total * f2 - bend.cos * f1) / (m->length2 * determinant),
    };
}
