/* What a step does for tangents once their series are summed: it keeps them on the constraints and
 * at a fixed size, and follows the rods' angles past ±π. */
#pragma once

#include "core/kernel/expansion.h"
#include "core/methods/taylor.h"

#include <math.h>

typedef struct {
    Doubles exponent[TANGENT_MAX_COUNT];
    Doubles angle[ROD_SLOTS]; /* not wrapped; right to a third of a radian */
} Tally;

/* The derivative of restore_rod(), at a rod that is already restored. */
INLINE void restore_tangent(const Doubles rod[AXIS_SLOTS], const Doubles velocity[AXIS_SLOTS],
                            Doubles shift[AXIS_SLOTS], Doubles push[AXIS_SLOTS])
{
    Doubles longer = dot(rod, shift, doubles_all(0));
    UNROLL
    for (int x = 0; x < AXIS_SLOTS; x++)
        shift[x] = doubles_fma(-longer, rod[x], shift[x]);

    Doubles outward = dot(rod, push, dot(velocity, shift, doubles_all(0)));
    UNROLL
    for (int x = 0; x < AXIS_SLOTS; x++)
        push[x] = doubles_fma(-outward, rod[x], push[x]);
}

/* Scales by a power of two, which rounds nothing. Returns its exponent. */
INLINE Doubles rescale_tangent(Head *tangent, Doubles log_amplitude)
{
    Doubles size = doubles_max(doubles_size(tangent, 0), doubles_size(tangent, 1));
    Doubles exponent = nearest_whole(log_amplitude + TANGENT_LOG_SIZE - rough_log2(size));
    Doubles factor = whole_exp2(exponent);
    UNROLL
    for (int i = 0; i < 2 * SLOTS; i++)
        tangent->rod[i / SLOTS][i % SLOTS / AXIS_SLOTS][i % AXIS_SLOTS] *= factor;
    return exponent;
}

/* A step may turn a rod by more than π, so the speeds have to say which turn it ends in. */
INLINE void follow_angles(Tally *tally, const Part *part)
{
    const Head *start = &part->head[MOTION];
    UNROLL
    for (int r = 0; r < ROD_SLOTS; r++) {
        const Doubles *rod = part->end_rod[MOTION][r];
        Doubles speeds = angular_velocity(start->rod[0][r], start->rod[1][r]) +
                         angular_velocity(rod, part->end_velocity[MOTION][r]);
        Doubles expected = tally->angle[r] + speeds * part->duration * 0.5;
        Doubles wrapped =
            with_sign_of((1 - doubles_axis(rod, DOWN)) * M_PI_2, doubles_axis(rod, RIGHT));
        tally->angle[r] = wrapped + nearest_whole((expected - wrapped) * (0.5 / M_PI)) * (2 * M_PI);
    }
}

/* Before the motion moves to the end of its step. */
INLINE void move_tangents_to_end(Tally *tally, Part *part, int count)
{
    follow_angles(tally, part);
    for (int t = 0; t < count; t++) {
        int layer = FIRST_TANGENT + t;
        UNROLL
        for (int r = 0; r < ROD_SLOTS; r++)
            restore_tangent(part->end_rod[MOTION][r], part->end_velocity[MOTION][r],
                            part->end_rod[layer][r], part->end_velocity[layer][r]);
        move_layer_to_end(part, layer);
        tally->exponent[t] -= rescale_tangent(&part->head[layer], part->log_amplitude);
    }
}
