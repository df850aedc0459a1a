/* The pendulum's formulas in terms of rod directions, which is how the methods hold a state.
 *
 * For point masses every term that arms add is a factor of 1 or a summand of 0. Stored trajectories
 * depend on that, and on the order of the operations. */
#pragma once

#include "core/model/direction.h"
#include "core/model/model.h"

/* A model as the formulas see it. The upper arm acts as a mass at the joint, though not with the
 * same mass in its inertia as in its weight. The lower arm acts as a mass at its radius of
 * gyration h, on which the joint and gravity pull with the leverage ρ = a2 / h. */
typedef struct {
    double mass1;    /* (I1 + m1 a1²) / l1² */
    double weighing; /* m1 a1 / l1 */
    double mass2;
    double length1;
    double length2;  /* h = √(a2² + I2 / m2) */
    double leverage; /* ρ, from −1 to 1 */
    double spinning; /* m2 (1 − ρ²): the part of m2 that turns without moving its centre */
    double gravity;
    double friction1, friction2;
} Mechanics;

Mechanics model_mechanics(const Model *model);

/* Bounds on how fast anything happens, in 1 / time: a swing or turn at this energy, and the loss of
 * speed to friction. */
double mechanics_fastest_rate(const Mechanics *m, double energy);
double mechanics_friction_rate(const Mechanics *m);
/* The share of the joint's inertia that is left when the arms are in line: 1 − C² / A B. */
double mechanics_conditioning(const Mechanics *m);

static inline bool mechanics_has_friction(const Mechanics *m)
{
    return m->friction1 > 0 || m->friction2 > 0;
}

static inline ModelConstants mechanics_constants(const Mechanics *m)
{
    double center2 = m->leverage * m->length2;
    return (ModelConstants){
        .inertia1 = (m->mass1 + m->mass2) * m->length1 * m->length1,
        .inertia2 = m->mass2 * m->length2 * m->length2,
        .coupling = m->mass2 * m->length1 * center2,
        .weight1 = (m->weighing + m->mass2) * m->gravity * m->length1,
        .weight2 = m->mass2 * m->gravity * center2,
    };
}

/* (A B − C² c²) / (B l1²), with c the cosine of the bend. A sum of squares cannot cancel. */
static inline double mechanics_joint_mass(const Mechanics *m, double bend_sine)
{
    return (m->mass1 + m->spinning) + m->mass2 * m->leverage * m->leverage * bend_sine * bend_sine;
}

typedef struct {
    Direction upper, lower;
    double omega1, omega2;
    double heat; /* the work of friction since the start */
} Pose;

static inline Pose pose_of(const PendulumState *state)
{
    return (Pose){direction_of(state->theta1), direction_of(state->theta2), state->omega1,
                  state->omega2};
}

/* The velocity of the lower centre is split along and across the joint's, so nothing cancels. */
static inline double pose_kinetic_energy(const Mechanics *m, const Pose *pose)
{
    Direction bend = direction_between(pose->upper, pose->lower);
    double v1 = m->length1 * pose->omega1;
    double spin = m->length2 * pose->omega2;
    double along = v1 + m->leverage * spin * bend.cos;
    double across = m->leverage * spin * bend.sin;
    return (m->mass1 * v1 * v1 + m->spinning * spin * spin +
            m->mass2 * (along * along + across * across)) /
           2;
}

static inline double pose_potential_energy(const Mechanics *m, const Pose *pose)
{
    return m->gravity * ((m->weighing + m->mass2) * m->length1 * direction_rise(pose->upper) +
                         m->mass2 * m->leverage * m->length2 * direction_rise(pose->lower));
}

static inline double pose_energy(const Mechanics *m, const Pose *pose)
{
    return pose_kinetic_energy(m, pose) + pose_potential_energy(m, pose);
}

/* The rate at which friction turns energy into heat. */
static inline double mechanics_power(const Mechanics *m, double omega1, double joint_omega)
{
    return m->friction1 * omega1 * omega1 + m->friction2 * joint_omega * joint_omega;
}

/* L1 = A ω1 + C ω2 c
 * L2 = B ω2 + C ω1 c      with c = cos(θ1 − θ2) */
static inline PendulumPair pose_momenta(const Mechanics *m, const Pose *pose)
{
    ModelConstants k = mechanics_constants(m);
    double coupling = k.coupling * direction_between(pose->upper, pose->lower).cos;
    return (PendulumPair){k.inertia1 * pose->omega1 + coupling * pose->omega2,
                          k.inertia2 * pose->omega2 + coupling * pose->omega1};
}

/* A θ1'' + C c θ2'' = −C ω2² s − W1 sin θ1 − k1 ω1 + k2 (ω2 − ω1) = f1 l1
 * C c θ1'' + B θ2'' =  C ω1² s − W2 sin θ2         − k2 (ω2 − ω1) = f2 m2 h
 * with s = sin(θ1 − θ2) */
static inline PendulumPair pose_accelerations(const Mechanics *m, const Pose *pose)
{
    Direction bend = direction_between(pose->upper, pose->lower);
    double rho = m->leverage;
    double f1 = -m->mass2 * rho * m->length2 * pose->omega2 * pose->omega2 * bend.sin -
                (m->weighing + m->mass2) * m->gravity * pose->upper.sin;
    double f2 = rho * m->length1 * pose->omega1 * pose->omega1 * bend.sin -
                rho * m->gravity * pose->lower.sin;
    if (mechanics_has_friction(m)) {
        double joint = m->friction2 * (pose->omega2 - pose->omega1);
        f1 += (joint - m->friction1 * pose->omega1) / m->length1;
        f2 -= joint / (m->mass2 * m->length2);
    }
    double determinant = mechanics_joint_mass(m, bend.sin);
    return (PendulumPair){
        (f1 - m->mass2 * rho * bend.cos * f2) / (m->length1 * determinant),
        ((m->mass1 + m->mass2) * f2 - rho * bend.cos * f1) / (m->length2 * determinant),
    };
}
