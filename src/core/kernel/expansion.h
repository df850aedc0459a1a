/* One Taylor step in every lane: expand, choose the step, evaluate.
 *
 * The high orders hold most of the work but add only the last digits of the sum, so they are
 * computed in single precision, twice as many at a time. Floats have little range; the tail is
 * therefore expanded in a time unit of its own, near the series' radius of convergence. */
#pragma once

#include "core/kernel/components.h"

#ifndef KERNEL_DRAFT
#define KERNEL_DRAFT 0
#endif
#ifndef KERNEL_TANGENTS
#define KERNEL_TANGENTS 0
#endif
#ifndef KERNEL_FRICTION
#define KERNEL_FRICTION 0
#endif

/* The motion and each of its tangents is a layer, with a series of its own. */
enum {
    MOTION,
    FIRST_TANGENT,
    TANGENTS = KERNEL_TANGENTS, /* at most */
    LAYERS = 1 + TANGENTS,
};

/* The series runs to ORDER, in doubles up to HEAD_ORDER. Changing either changes the numbers.
 * An odd order lets the energy drift less than an even one. */
enum {
    ORDER = KERNEL_DRAFT ? 11 : 21,
    HEAD_ORDER = KERNEL_DRAFT ? 2 : 11,
    TAIL_BITS = 26, /* of the tail's sum that survive rounding */
};
_Static_assert((int)ORDER <= (int)TAYLOR_MAX_ORDER, "a TaylorStep holds the series");

#define REAL Doubles
#define SCALAR double
#define SERIES Head
#define NAMED(name) doubles_##name
#include "core/kernel/recurrence.h"

#define REAL Floats
#define SCALAR float
#define SERIES Tail
#define NAMED(name) floats_##name
#include "core/kernel/recurrence.h"

/* As many lanes as a register holds doubles. */
typedef struct {
    Doubles gravity[ROD_SLOTS]; /* −0 where there is none, which changes no bit of a sum */
    Doubles log_amplitude, log_tolerance;
    Doubles time;
    Head head[LAYERS]; /* orders 0 and 1 are the state */

    Doubles log_radius; /* the radius of convergence, as the head suggests it */
    Doubles log_unit;   /* the tail's time unit */
    Doubles duration;
    Doubles end_rod[LAYERS][ROD_SLOTS][AXIS_SLOTS], end_velocity[LAYERS][ROD_SLOTS][AXIS_SLOTS];
} Part;

typedef struct {
    Part parts[PARTS];
    Tail tail[LAYERS];
    Floats tail_duration;
    int tangents; /* in use */
} Expansion;

INLINE int layer_count(const Expansion *e)
{
    return TANGENTS ? 1 + e->tangents : 1;
}

/* One member of every part, in single precision. */
#define NARROWED(e, member) floats_from_parts((e)->parts[0].member, (e)->parts[PARTS - 1].member)

INLINE Doubles dot(const Doubles a[AXIS_SLOTS], const Doubles b[AXIS_SLOTS], Doubles sum)
{
    UNROLL
    for (int x = AXES - 1; x >= 0; x--)
        sum = doubles_fma(doubles_axis(a, x), doubles_axis(b, x), sum);
    return sum;
}

INLINE Doubles angular_velocity(const Doubles rod[AXIS_SLOTS], const Doubles velocity[AXIS_SLOTS])
{
    return doubles_axis(velocity, RIGHT) * doubles_axis(rod, DOWN) -
           doubles_axis(velocity, DOWN) * doubles_axis(rod, RIGHT);
}

INLINE void invert_matrix(Head *head)
{
    Doubles other[AXIS_SLOTS];
    UNROLL
    for (int x = 0; x < AXIS_SLOTS; x++)
        other[x] = doubles_swap_rods(head->rod[0][OTHER(UPPER)][x]);
    Doubles cosine = dot(head->rod[0][UPPER], other, doubles_all(0));

    Doubles cross[ROD_SLOTS];
    UNROLL
    for (int r = 0; r < ROD_SLOTS; r++)
        cross[r] = head->pull[r] * cosine;
    head->inverse_diagonal =
        1 / doubles_fma(-cross[UPPER], doubles_swap_rods(cross[OTHER(UPPER)]), doubles_all(1));
    UNROLL
    for (int r = 0; r < ROD_SLOTS; r++)
        head->inverse_cross[r] = cross[r] * head->inverse_diagonal;
}

/* log₂ of the time at which the terms of order k and k − 1 reach 2^log_size. It takes two orders,
 * as every odd one vanishes at a release from rest. */
INLINE Doubles log_reach(Doubles log_size, int k, Doubles last, Doubles before_last)
{
    return doubles_min((log_size - rough_log2(last)) * (1.0 / k),
                       (log_size - rough_log2(before_last)) * (1.0 / (k - 1)));
}

/* Alternating between the parts lets one work while the other waits for its results. */
INLINE void extend_heads(Expansion *e, int layer)
{
    UNROLL
    for (int k = 0; k <= HEAD_ORDER - 2; k++) {
        REPEAT
        for (int p = 0; p < PARTS; p++) {
            Part *part = &e->parts[p];
            doubles_extend(part->head, layer, k, k == 0 && layer == MOTION ? part->gravity : NULL);
        }
    }
}

INLINE void expand_heads(Expansion *e)
{
    /* At an equilibrium all terms vanish, and the step must stay finite. */
    const Doubles log_longest = doubles_all(5);

    UNROLL
    for (int p = 0; p < PARTS; p++)
        invert_matrix(&e->parts[p].head[MOTION]);

    extend_heads(e, MOTION);
    for (int layer = FIRST_TANGENT; layer < layer_count(e); layer++)
        extend_heads(e, layer);

    UNROLL
    for (int p = 0; p < PARTS; p++) {
        Part *part = &e->parts[p];
        Doubles log_radius = log_reach(part->log_amplitude, HEAD_ORDER,
                                       doubles_largest(part->head, layer_count(e), HEAD_ORDER),
                                       doubles_largest(part->head, layer_count(e), HEAD_ORDER - 1));
        part->log_radius = doubles_min(log_longest, log_radius);
        part->log_unit = nearest_whole(part->log_radius);
    }
}

/* Starts a tail from the heads, in its own time unit. */
INLINE void narrow_heads(Expansion *e, int layer)
{
    const Head *first = &e->parts[0].head[layer];
    const Head *last = &e->parts[PARTS - 1].head[layer];
    Tail *tail = &e->tail[layer];
    (void)last; /* with one part */

    Doubles unit[2] = {whole_exp2(e->parts[0].log_unit), whole_exp2(e->parts[PARTS - 1].log_unit)};
    Doubles power[2] = {doubles_all(1), doubles_all(1)};
    REPEAT
    for (int k = 0; k <= HEAD_ORDER; k++) {
        UNROLL
        for (int r = 0; r < ROD_SLOTS; r++) {
            UNROLL
            for (int x = 0; x < AXIS_SLOTS; x++)
                tail->rod[k][r][x] = floats_from_parts(first->rod[k][r][x] * power[0],
                                                       last->rod[k][r][x] * power[1]);
            if (k >= 2)
                tail->tension[k - 2][r] = floats_from_parts(first->tension[k - 2][r] * power[0],
                                                            last->tension[k - 2][r] * power[1]);
        }
        power[0] *= unit[0];
        power[1] *= unit[1];
    }
    __asm__ volatile("" : : "r"(tail) : "memory");
}

#if KERNEL_FRICTION
INLINE void narrow_drags(Expansion *e)
{
    const Head *first = &e->parts[0].head[MOTION];
    const Head *last = &e->parts[PARTS - 1].head[MOTION];
    Tail *tail = &e->tail[MOTION];
    (void)last; /* with one part */

    Doubles unit[2] = {whole_exp2(e->parts[0].log_unit), whole_exp2(e->parts[PARTS - 1].log_unit)};
    for (int r = 0; r < RODS; r++) {
        Doubles power[2] = {unit[0], unit[1]};
#define IN_TAIL_UNITS(member) floats_from_parts(first->member *power[0], last->member *power[1])
        tail->pivot_drag[r] = IN_TAIL_UNITS(pivot_drag[r]);
        tail->joint_drag[r] = IN_TAIL_UNITS(joint_drag[r]);
        for (int k = 0; k <= HEAD_ORDER - 2; k++) {
            power[0] *= unit[0];
            power[1] *= unit[1];
            tail->drag[k][r] = IN_TAIL_UNITS(drag[k][r]);
        }
#undef IN_TAIL_UNITS
    }
}
#endif

INLINE void extend_tail(Expansion *e, int layer)
{
    REPEAT
    for (int k = HEAD_ORDER - 1; k <= ORDER - 2; k++)
        floats_extend(e->tail, layer, k, NULL);
}

INLINE void begin_tails(Expansion *e)
{
    Tail *tail = &e->tail[MOTION];
    tail->inverse_diagonal = NARROWED(e, head[MOTION].inverse_diagonal);
    UNROLL
    for (int r = 0; r < ROD_SLOTS; r++)
        tail->inverse_cross[r] = NARROWED(e, head[MOTION].inverse_cross[r]);

    for (int layer = 0; layer < layer_count(e); layer++)
        narrow_heads(e, layer);
#if KERNEL_FRICTION
    narrow_drags(e);
#endif
}

INLINE void expand_tails(Expansion *e)
{
    begin_tails(e);
    extend_tail(e, MOTION);
    for (int layer = FIRST_TANGENT; layer < layer_count(e); layer++)
        extend_tail(e, layer);
}

/* Both the last terms and the rounding error of the tail must stay within the tolerance. */
INLINE void choose_step(Expansion *e)
{
    Floats last = floats_largest(e->tail, layer_count(e), ORDER);
    Floats before_last = floats_largest(e->tail, layer_count(e), ORDER - 1);
    Doubles fraction[PARTS];

    UNROLL
    for (int p = 0; p < PARTS; p++) {
        const Part *part = &e->parts[p];
        Doubles truncated = log_reach(part->log_amplitude + part->log_tolerance, ORDER,
                                      floats_part(last, p), floats_part(before_last, p));
        Doubles rounded = part->log_radius - part->log_unit +
                          (part->log_tolerance + TAIL_BITS) * (1.0 / (HEAD_ORDER + 1));
        fraction[p] = rough_exp2(doubles_min(truncated, rounded));
    }

    e->tail_duration = floats_from_parts(fraction[0], fraction[PARTS - 1]);
    UNROLL
    for (int p = 0; p < PARTS; p++)
        e->parts[p].duration = floats_part(e->tail_duration, p) * whole_exp2(e->parts[p].log_unit);
}

/* Restores the rod's length and makes its velocity tangent. Both are off by rounding errors only,
 * so one Newton step does it. */
INLINE void restore_rod(Doubles rod[AXIS_SLOTS], Doubles velocity[AXIS_SLOTS])
{
    Doubles shrink = dot(rod, rod, doubles_all(-1)) * -0.5;
    UNROLL
    for (int x = 0; x < AXIS_SLOTS; x++)
        rod[x] = doubles_fma(shrink, rod[x], rod[x]);

    Doubles outward = dot(rod, velocity, doubles_all(0));
    UNROLL
    for (int x = 0; x < AXIS_SLOTS; x++)
        velocity[x] = doubles_fma(-outward, rod[x], velocity[x]);
}

INLINE void evaluate_end(Expansion *e, int layer)
{
    Floats tail_value[ROD_SLOTS][AXIS_SLOTS];
    Floats tail_slope[ROD_SLOTS][AXIS_SLOTS] = {0};
    memcpy(tail_value, e->tail[layer].rod[ORDER], sizeof tail_value);
    floats_horner(&e->tail[layer], ORDER - 1, HEAD_ORDER + 1, e->tail_duration, tail_value,
                  tail_slope);

    UNROLL
    for (int p = 0; p < PARTS; p++) {
        Part *part = &e->parts[p];
        Doubles value_scale = whole_exp2(part->log_unit * -(HEAD_ORDER + 1));
        Doubles slope_scale = whole_exp2(part->log_unit * -(HEAD_ORDER + 2));
        Doubles value[ROD_SLOTS][AXIS_SLOTS];
        Doubles slope[ROD_SLOTS][AXIS_SLOTS];
        UNROLL
        for (int i = 0; i < SLOTS; i++) {
            int r = i / AXIS_SLOTS;
            int x = i % AXIS_SLOTS;
            value[r][x] = floats_part(tail_value[r][x], p) * value_scale;
            slope[r][x] = floats_part(tail_slope[r][x], p) * slope_scale;
        }
        doubles_horner(&part->head[layer], HEAD_ORDER, 0, part->duration, value, slope);

        UNROLL
        for (int r = 0; r < ROD_SLOTS; r++) {
            if (layer == MOTION)
                restore_rod(value[r], slope[r]);
            UNROLL
            for (int x = 0; x < AXIS_SLOTS; x++) {
                part->end_rod[layer][r][x] = value[r][x];
                part->end_velocity[layer][r][x] = slope[r][x];
            }
        }
    }
}

INLINE void expansion_take_step(Expansion *e)
{
    expand_heads(e);
    expand_tails(e);
    choose_step(e);
    for (int layer = 0; layer < layer_count(e); layer++)
        evaluate_end(e, layer);
}

/* How far a rod's sine can be from its chord during the step. This is the bound of roots.c, with a
 * margin for the floats. */
INLINE Floats sine_bulge(const Expansion *e, int rod)
{
    Floats bound = {0};
    UNROLL
    for (int k = ORDER; k >= 2; k--)
        bound =
            floats_fma(bound, e->tail_duration,
                       floats_abs(SLOT(e->tail[MOTION].rod[k], rod, RIGHT)) * (float)(k * (k - 1)));
    return bound * (e->tail_duration * e->tail_duration * (1.001F / 8));
}

INLINE void move_layer_to_end(Part *part, int layer)
{
    UNROLL
    for (int i = 0; i < SLOTS; i++) {
        int r = i / AXIS_SLOTS;
        int x = i % AXIS_SLOTS;
        part->head[layer].rod[0][r][x] = part->end_rod[layer][r][x];
        part->head[layer].rod[1][r][x] = part->end_velocity[layer][r][x];
    }
}
