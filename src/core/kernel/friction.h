/* What a step does for friction besides the drags of recurrence.h: it follows the shrinking
 * amplitude, notices rest, and adds up the heat. */
#pragma once

#include "core/kernel/expansion.h"

#include "core/methods/taylor.h"

#if KERNEL_FRICTION

_Static_assert(!PACKED && !TANGENTS, "each component has a vector, and there is one layer");

/* A square converges more slowly than its root, so the heat needs more terms than the rods. */
enum {
    OMEGA_ORDER = ORDER - 2,
    HEAT_ORDER = KERNEL_DRAFT ? 16 : 26,
};
_Static_assert((int)HEAT_ORDER <= (int)TAYLOR_MAX_ORDER, "a TaylorStep holds the series");

/* For the lanes of one Part. */
typedef struct {
    Doubles inertia[RODS], coupling, weight[RODS];
    Doubles friction[RODS];
    Doubles radian_energy, rest_energy;

    unsigned moving;              /* a bit for each lane that is surely not at rest */
    Doubles heat[HEAT_ORDER + 1]; /* in powers of the fraction of the step */
} Friction;

INLINE void load_friction_constants(Friction *friction, Part *part, int at,
                                    const FrictionConstants *c)
{
    Head *head = &part->head[MOTION];
    lane_set(&friction->coupling, at, c->model.coupling);
    lane_set(&friction->radian_energy, at, c->radian_energy);
    lane_set(&friction->rest_energy, at, c->rest_energy);
    for (int r = 0; r < RODS; r++) {
        bool upper = r == UPPER;
        lane_set(&friction->inertia[r], at, upper ? c->model.inertia1 : c->model.inertia2);
        lane_set(&friction->weight[r], at, upper ? c->model.weight1 : c->model.weight2);
        lane_set(&friction->friction[r], at, c->friction[r]);
        lane_set(&head->pivot_drag[r], at, upper ? c->mobility[r] * c->friction[UPPER] : 0);
        lane_set(&head->joint_drag[r], at, c->mobility[r] * c->friction[LOWER]);
    }
}

INLINE void load_friction(Friction *friction, Part *part, int at, const Motion *motion)
{
    Head *head = &part->head[MOTION];
    FrictionConstants constants = friction_constants(&motion->scaled);
    load_friction_constants(friction, part, at, &constants);

    Pose pose;
    memcpy(&pose, motion->now.step_variables, sizeof pose);
    lane_set(&friction->heat[0], at, pose.heat);
    for (int r = 0; r < RODS; r++) {
        bool upper = r == UPPER;
        lane_set(&head->rod[0][r][RIGHT], at, upper ? pose.upper.sin : pose.lower.sin);
        lane_set(&head->rod[0][r][DOWN], at, upper ? pose.upper.cos : pose.lower.cos);
        lane_set(&head->omega[0][r], at, upper ? pose.omega1 : pose.omega2);
    }
}

INLINE Pose read_damped_pose(const Friction *friction, const Part *part, int at)
{
    const Head *head = &part->head[MOTION];
    Direction rods[RODS];
    for (int r = 0; r < RODS; r++)
        rods[r] = (Direction){lane_get(&head->rod[0][r][RIGHT], at),
                              lane_get(&head->rod[0][r][DOWN], at)};
    return (Pose){rods[UPPER], rods[LOWER], lane_get(&head->omega[0][UPPER], at),
                  lane_get(&head->omega[0][LOWER], at), lane_get(&friction->heat[0], at)};
}

INLINE void read_heat(const Friction *friction, int at, TaylorStep *step)
{
    step->heat_terms = HEAT_ORDER + 1;
    for (int k = 0; k <= HEAT_ORDER; k++)
        step->heat[k] = lane_get(&friction->heat[k], at);
}

/* 1 − cos θ is half the squared distance from the bottom, which does not cancel. */
INLINE Doubles lane_energy(const Friction *friction, const Head *head)
{
    const Doubles *omega = head->omega[0];
    Doubles cosine = dot(head->rod[0][UPPER], head->rod[0][LOWER], doubles_all(0));
    Doubles twice = 2 * friction->coupling * omega[UPPER] * omega[LOWER] * cosine;
    for (int r = 0; r < RODS; r++) {
        Doubles right = head->rod[0][r][RIGHT], up = 1 - head->rod[0][r][DOWN];
        twice += friction->inertia[r] * omega[r] * omega[r] +
                 friction->weight[r] * (right * right + up * up);
    }
    return twice / 2;
}

INLINE void begin_damped_step(Friction *friction, Part *part)
{
    Head *head = &part->head[MOTION];
    for (int r = 0; r < RODS; r++) {
        head->rod[1][r][RIGHT] = head->omega[0][r] * head->rod[0][r][DOWN];
        head->rod[1][r][DOWN] = -head->omega[0][r] * head->rod[0][r][RIGHT];
    }
    Doubles energy = lane_energy(friction, head);
    friction->moving = doubles_less(2 * friction->rest_energy, energy);
    Doubles square = doubles_max(energy, friction->rest_energy) / friction->radian_energy;
    part->log_amplitude = rough_log2(doubles_min(square, doubles_all(1))) / 2;
}

/* The angles that the pivot and the joint turn through, differentiated by the step's fraction. */
INLINE void read_turning(const Expansion *e, int p, Doubles turning[OMEGA_ORDER + 1][RODS])
{
    const Part *part = &e->parts[p];
    Doubles tail_duration = floats_part(e->tail_duration, p);
    Doubles head_power = part->duration, tail_power = tail_duration;
    for (int k = 0; k <= OMEGA_ORDER; k++) {
        if (k <= HEAD_ORDER - 2) {
            const Doubles *omega = part->head[MOTION].omega[k];
            turning[k][UPPER] = omega[UPPER] * head_power;
            turning[k][LOWER] = (omega[LOWER] - omega[UPPER]) * head_power;
        } else {
            const Floats *omega = e->tail[MOTION].omega[k];
            turning[k][UPPER] = floats_part(omega[UPPER], p) * tail_power;
            turning[k][LOWER] = floats_part(omega[LOWER] - omega[UPPER], p) * tail_power;
        }
        head_power *= part->duration;
        tail_power *= tail_duration;
    }
}

/* Integrates k1 ω1² + k2 (ω2 − ω1)². */
INLINE void expand_heat(Friction *friction, const Expansion *e, int p)
{
    Doubles turning[OMEGA_ORDER + 1][RODS];
    read_turning(e, p, turning);
    Doubles scale = 2 / e->parts[p].duration;
    for (int k = 0; k < HEAT_ORDER; k++) {
        Doubles half[RODS] = {0};
        for (int r = 0; r < RODS && k % 2 == 0; r++)
            half[r] = turning[k / 2][r] * turning[k / 2][r] * 0.5;
        for (int late = k / 2 + 1; late <= k && late <= OMEGA_ORDER; late++) {
            UNROLL
            for (int r = 0; r < RODS; r++)
                half[r] = doubles_fma(turning[late][r], turning[k - late][r], half[r]);
        }
        friction->heat[k + 1] =
            (friction->friction[UPPER] * half[UPPER] + friction->friction[LOWER] * half[LOWER]) *
            (scale * (1.0 / (k + 1)));
    }
}

INLINE void take_damped_step(Expansion *e, Friction frictions[PARTS])
{
    for (int p = 0; p < PARTS; p++)
        begin_damped_step(&frictions[p], &e->parts[p]);
    expansion_take_step(e);
    UNROLL
    for (int p = 0; p < PARTS; p++)
        expand_heat(&frictions[p], e, p);
}

INLINE void update_omegas(Head *head)
{
    for (int r = 0; r < RODS; r++)
        head->omega[0][r] = angular_velocity(head->rod[0][r], head->rod[1][r]);
}

/* After the rods have moved there. */
INLINE void move_friction_to_end(Friction *friction, Part *part)
{
    update_omegas(&part->head[MOTION]);
    Doubles sum = friction->heat[HEAT_ORDER];
    for (int k = HEAT_ORDER - 1; k >= 0; k--)
        sum += friction->heat[k];
    friction->heat[0] = sum;
}

#endif
