/* Follows a queue of starts of one model until each flips, and refills a lane as soon as it falls
 * free. The build compiles this file as the function KERNEL_NAME, as it does planar.c. */
#include "core/methods/flips.h"
#include "core/kernel/exchange.h"
#include "core/kernel/friction.h"

#include <math.h>

FlipKernel KERNEL_NAME;

_Static_assert(!PACKED && !TANGENTS, "each component has a vector, and there is one layer");

/* Each order of a series waits for the one before, so two sets of lanes take turns. */
enum {
    GROUPS = LANES > 1 ? 2 : 1
};

typedef struct {
    Expansion expansion;
#if KERNEL_FRICTION
    Friction frictions[PARTS];
#endif
    FlipSearch *searches[LANES];
    unsigned busy; /* a bit for each lane */
} Group;

static void load_state(Group *group, int lane, const FlipSearch *search)
{
    Part *part = &group->expansion.parts[lane / PART_LANES];
    int at = lane % PART_LANES;
    for (int r = 0; r < RODS; r++)
        load_rod(&part->head[MOTION], at, r, search->state.rod[r], search->state.velocity[r]);
    lane_set(&part->time, at, search->time);
}

static void save_state(const Group *group, int lane, FlipSearch *search)
{
    const Part *part = &group->expansion.parts[lane / PART_LANES];
    int at = lane % PART_LANES;
    for (int r = 0; r < RODS; r++)
        read_rod(&part->head[MOTION], at, r, search->state.rod[r], search->state.velocity[r]);
    search->time = lane_get(&part->time, at);
}

/* A spare lane hangs at rest, and is never read. */
static void refill_lane(Group *group, int lane, FlipQueue *queue)
{
    static const FlipSearch SPARE = {.state.rod = {{0, 1}, {0, 1}}};
    FlipSearch *search = group->searches[lane] = flip_queue_pop(queue);
    load_state(group, lane, search ? search : &SPARE);
    group->busy = search ? group->busy | 1U << lane : group->busy & ~(1U << lane);
}

static void load_group(Group *group, FlipQueue *queue)
{
    group->busy = 0;
    for (int lane = 0; lane < LANES; lane++) {
        Part *part = &group->expansion.parts[lane / PART_LANES];
        load_constants(part, lane % PART_LANES, &queue->constants);
#if KERNEL_FRICTION
        load_friction_constants(&group->frictions[lane / PART_LANES], part, lane % PART_LANES,
                                &queue->friction);
#endif
        refill_lane(group, lane, queue);
    }
    expansion_finish_loading(&group->expansion);
}

/* One bit for each lane in which this rod surely stays off the top: its sine keeps its sign, or it
 * starts below the horizontal and its sine never reaches ±1. */
INLINE unsigned unflipped_lanes(const Expansion *e, int rod)
{
    Floats bound = sine_bulge(e, rod);
    unsigned unflipped = 0;
    UNROLL
    for (int p = 0; p < PARTS; p++) {
        const Part *part = &e->parts[p];
        const Doubles *start = part->head[MOTION].rod[0][rod];
        Doubles bulge = floats_part(bound, p), end = part->end_rod[MOTION][rod][RIGHT];
        Doubles least = doubles_min(start[RIGHT], end) - bulge;
        Doubles most = doubles_max(start[RIGHT], end) + bulge;
        unsigned aside = doubles_less(doubles_all(0), doubles_max(least, -most));
        unsigned below = doubles_less(doubles_all(0), start[DOWN]) &
                         doubles_less(doubles_max(most, -least), doubles_all(0.999));
        unflipped |= (aside | below) << (p * PART_LANES);
    }
    return unflipped;
}

/* Returns whether the lane's step holds a flip. */
static bool find_flip(const Group *group, int lane, const unsigned unflipped[RODS])
{
    const Part *part = &group->expansion.parts[lane / PART_LANES];
    int at = lane % PART_LANES;
    TaylorStep step;
    step.order = ORDER;
    read_series(&group->expansion, MOTION, lane, AXES, step.rod);

    double first = INFINITY;
    for (int r = 0; r < RODS; r++) {
        if (unflipped[r] >> lane & 1)
            continue;
        double fraction =
            taylor_find_flip(&step, r, lane_get(&part->end_rod[MOTION][r][RIGHT], at));
        first = fraction < first ? fraction : first;
    }
    if (first > 1)
        return false;
    group->searches[lane]->outcome = FLIP_FOUND;
    group->searches[lane]->time = lane_get(&part->time, at) + first * lane_get(&part->duration, at);
    return true;
}

#if KERNEL_FRICTION
/* Ends the searches that have lost the energy for a flip, and returns their lanes. */
INLINE unsigned end_spent_lanes(Group *group, double barrier)
{
    unsigned spent = 0;
    for (int p = 0; p < PARTS; p++) {
        const Friction *friction = &group->frictions[p];
        Doubles energy = lane_energy(friction, &group->expansion.parts[p].head[MOTION]);
        unsigned able = doubles_less(doubles_all(barrier), energy) & friction->moving;
        spent |= (~able & ((1U << PART_LANES) - 1)) << (p * PART_LANES);
    }
    spent &= group->busy;
    for (unsigned todo = spent; todo; todo &= todo - 1)
        group->searches[__builtin_ctz(todo)]->outcome = FLIP_NEVER;
    return spent;
}
#endif

INLINE void finish_step(Group *group, FlipQueue *queue)
{
    Expansion *e = &group->expansion;
    unsigned decided = 0;
#if KERNEL_FRICTION
    decided = end_spent_lanes(group, queue->barrier);
#endif
    const unsigned unflipped[RODS] = {unflipped_lanes(e, UPPER), unflipped_lanes(e, LOWER)};
    unsigned doubtful = group->busy & ~decided & ~(unflipped[UPPER] & unflipped[LOWER]);
    for (; doubtful; doubtful &= doubtful - 1) {
        int lane = __builtin_ctz(doubtful);
        decided |= (unsigned)find_flip(group, lane, unflipped) << lane;
    }

    unsigned early = 0;
    UNROLL
    for (int p = 0; p < PARTS; p++) {
        Part *part = &e->parts[p];
        move_layer_to_end(part, MOTION);
        part->time += part->duration;
        early |= doubles_less(part->time, doubles_all(queue->until)) << (p * PART_LANES);
    }
    for (unsigned ended = decided | (group->busy & ~early); ended; ended &= ended - 1) {
        int lane = __builtin_ctz(ended);
        if (!(decided >> lane & 1))
            save_state(group, lane, group->searches[lane]);
        refill_lane(group, lane, queue);
    }
}

INLINE void begin_step(Group *group)
{
#if KERNEL_FRICTION
    for (int p = 0; p < PARTS; p++) {
        Part *part = &group->expansion.parts[p];
        update_omegas(&part->head[MOTION]);
        begin_damped_step(&group->frictions[p], part);
    }
#endif
    expand_heads(&group->expansion);
    begin_tails(&group->expansion);
}

INLINE void take_step(Group groups[GROUPS], FlipQueue *queue)
{
    UNROLL
    for (int g = 0; g < GROUPS; g++)
        begin_step(&groups[g]);
    REPEAT
    for (int k = HEAD_ORDER - 1; k <= ORDER - 2; k++) {
        REPEAT
        for (int g = 0; g < GROUPS; g++)
            floats_extend(groups[g].expansion.tail, MOTION, k, NULL);
    }
    UNROLL
    for (int g = 0; g < GROUPS; g++)
        choose_step(&groups[g].expansion);
    REPEAT
    for (int g = 0; g < GROUPS; g++)
        evaluate_end(&groups[g].expansion, MOTION);
    REPEAT
    for (int g = 0; g < GROUPS; g++)
        finish_step(&groups[g], queue);
}

void KERNEL_NAME(FlipQueue *queue, int steps)
{
    Group groups[GROUPS];
    for (int g = 0; g < GROUPS; g++)
        load_group(&groups[g], queue);
    for (; steps > 0 && (groups[0].busy || groups[GROUPS - 1].busy); steps--)
        take_step(groups, queue);

    for (int g = 0; g < GROUPS; g++) {
        for (unsigned busy = groups[g].busy; busy; busy &= busy - 1) {
            int lane = __builtin_ctz(busy);
            save_state(&groups[g], lane, groups[g].searches[lane]);
            queue->paused[queue->paused_count++] =
                (size_t)(groups[g].searches[lane] - queue->searches);
        }
    }
}
