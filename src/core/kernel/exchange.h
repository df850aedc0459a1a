/* Moves one trajectory's numbers into its lane and out again. */
#pragma once

#include "core/kernel/expansion.h"

/* expansion_finish_loading() must follow once every lane has its constants. */
INLINE void load_constants(Part *part, int at, const TaylorConstants *constants)
{
    for (int r = 0; r < ROD_SLOTS; r++)
        lane_fill(&part->gravity[r], at, -0.0);
    lane_fill(&part->log_amplitude, at, constants->amplitude);
    lane_fill(&part->log_tolerance, at, constants->tolerance);
    for (int r = 0; r < RODS; r++) {
        if (r == UPPER || constants->gravity[r] != 0)
            lane_set(&part->gravity[r % ROD_SLOTS], at + ELEMENT(r, DOWN), constants->gravity[r]);
        for (int x = 0; x < AXES; x++)
            lane_set(&part->head[MOTION].pull[r % ROD_SLOTS], at + ELEMENT(r, x),
                     constants->pull[r]);
    }
}

INLINE void expansion_finish_loading(Expansion *e)
{
    for (int p = 0; p < PARTS; p++) {
        e->parts[p].log_amplitude = rough_log2(e->parts[p].log_amplitude);
        e->parts[p].log_tolerance = rough_log2(e->parts[p].log_tolerance);
    }
    for (int r = 0; r < ROD_SLOTS; r++)
        e->tail[MOTION].pull[r] = NARROWED(e, head[MOTION].pull[r]);
}

INLINE void load_rod(Head *head, int at, int r, const double *rod, const double *velocity)
{
    for (int x = 0; x < AXES; x++) {
        lane_set(&SLOT(head->rod[0], r, x), at + ELEMENT(r, x), rod[x]);
        lane_set(&SLOT(head->rod[1], r, x), at + ELEMENT(r, x), velocity[x]);
    }
}

INLINE void read_rod(const Head *head, int at, int r, double *rod, double *velocity)
{
    for (int x = 0; x < AXES; x++) {
        rod[x] = lane_get(&SLOT(head->rod[0], r, x), at + ELEMENT(r, x));
        velocity[x] = lane_get(&SLOT(head->rod[1], r, x), at + ELEMENT(r, x));
    }
}

/* Writes a layer's series in powers of the fraction of the step. */
INLINE void read_series(const Expansion *e, int layer, int lane, int width,
                        double series[][MAX_RODS][width])
{
    const Part *part = &e->parts[lane / PART_LANES];
    const Head *head = &part->head[layer];
    const Tail *tail = &e->tail[layer];
    int at = lane % PART_LANES;

    double duration = lane_get(&part->duration, at);
    double tail_duration = lane_get_float(&e->tail_duration, lane);
    double head_power = 1;
    double tail_power = 1;
    UNROLL
    for (int k = 0; k <= ORDER; k++) {
        UNROLL
        for (int i = 0; i < RODS * AXES; i++) {
            int r = i / AXES;
            int x = i % AXES;
            series[k][r][x] =
                k <= HEAD_ORDER
                    ? lane_get(&SLOT(head->rod[k], r, x), at + ELEMENT(r, x)) * head_power
                    : lane_get_float(&SLOT(tail->rod[k], r, x), lane + ELEMENT(r, x)) * tail_power;
        }
        head_power *= duration;
        tail_power *= tail_duration;
    }
}
